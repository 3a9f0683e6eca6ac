# Converts between paired limbs and the scalar kernels' form: 64-bit words of a value below p, in
# Montgomery form for R = 2^(64 words). A list of vectors holds one word of every lane in each.
package Ecjet::Lanes::Paired29::Convert;
use v5.36;
use Carp       qw(croak);
use List::Util qw(max min);
use Math::BigInt;
use Ecjet::Lanes::Range qw(everywhere);
use Ecjet::Number       qw(power_of_two);

# The top limb may come out as large as the others: good for a factor, or for `reduce`.
sub from_words ($field, @words) {
    my ($p, $width, $limbs) = @$field{qw(p width limbs)};
    my $gap   = $width * $limbs - 64 * @words;
    my $shift = max 0, $gap;
    my @limbs = map { $field->bit_field(\@words, 64, $width * $_ - $shift, $width) } 0 .. $limbs - 1;
    my $x     = $field->from_limbs(\@limbs, everywhere(0, ($field->digits($p << $shift))[-1]));
    $x->{bounds}[0] = everywhere(0, $field->{mask} >> $shift << $shift);
    return $x if $gap >= 0;
    my $r_inverse = power_of_two(64 * @words)->bmodinv($p);
    return $field->multiply($x, $field->integer($field->{radix}**2 * $r_inverse % $p));
}

# The least and the greatest integer that an element's limbs can stand for.
sub _extremes ($field, $x) {
    my ($least, $greatest) = map { Math::BigInt->new(0) } 1, 2;
    for my $lanes (reverse @{ $x->{bounds} }) {
        $least    = ($least << $field->{width}) + min map    { $_->[0] } @$lanes;
        $greatest = ($greatest << $field->{width}) + max map { $_->[1] } @$lanes;
    }
    return ($least, $greatest);
}

# A multiple of p makes x positive. While it stays below S, its product with R mod p lies in
# [0, 2p). Adding S - p to that carries out of the top limb exactly if p must be subtracted.
sub to_words ($field, $x) {
    my ($p, $width, $radix) = @$field{qw(p width radix)};
    my ($least, $greatest) = _extremes($field, $x);
    my $lift = $least < 0 ? $least % $p - $least : 0;
    croak 'possible overflow of the last subtraction' if $greatest + $lift >= $radix;
    my $product = $field->multiply($field->add($x, $field->integer($lift)),
        $field->integer(power_of_two(64 * $field->{words}) % $p));

    # The top limb needs no mask if the words have no room for its excess.
    my $is_cut = $width * $field->{limbs} >= 64 * $field->{words};
    my $masked = sub ($i, $limb) {
        return $limb if $is_cut && $i == $field->{limbs} - 1;
        return $field->op(and => $field->vector($field->{mask}), $limb);
    };
    my @limbs = $field->limbs_of($product);
    $limbs[$_] = $masked->($_, $limbs[$_]) for keys @limbs;
    my @complement = $field->digits($radix - $p);
    my ($carry, @reduced) = $field->vector(0);
    for my $i (keys @limbs) {
        my $sum = $field->op(
            add64 => $carry,
            $field->op(add64 => $field->vector($complement[$i]), $limbs[$i])
        );
        push @reduced, $masked->($i, $sum);
        $carry = $field->op(shift_down => "\$$width", $sum);
    }
    my $if_too_large =
        $field->{target}->chooser_by_sign($field->{program}, $field->op(shift_up => '$63', $carry));
    @limbs = map { $if_too_large->($reduced[$_], $limbs[$_]) } keys @limbs;
    return map { $field->bit_field(\@limbs, $width, 64 * $_, 64) } 0 .. $field->{words} - 1;
}

1;
