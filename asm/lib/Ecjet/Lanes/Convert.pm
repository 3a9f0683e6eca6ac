# Converts between lane elements and the scalar kernels' form: 64-bit words of a value below p, in
# Montgomery form for R = 2^(64 words). A list of vectors holds one word of four values in each.
package Ecjet::Lanes::Convert;
use v5.36;
use Carp       qw(croak);
use List::Util qw(max min reduce);
use Math::BigInt;
use Ecjet::Lanes::Range qw(everywhere);
use Ecjet::Number       qw(power_of_two);

# Bits `start` to `start + size - 1` of an integer in pieces of `width` bits, and maybe more above.
sub _bits ($field, $pieces, $width, $start, $size) {
    my @parts;
    for my $i (grep { $width * ($_ + 1) > $start && $width * $_ < $start + $size } keys @$pieces) {
        my $shift = $width * $i - $start;
        push @parts, $shift == 0
            ? $pieces->[$i]
            : $field->op($shift > 0 ? 'vpsllq' : 'vpsrlq', '$' . abs $shift, $pieces->[$i]);
    }
    return (reduce { $field->op(vpor => $a, $b) } @parts) // $field->vector(0);
}

# The top limb may come out as large as the others: good for a factor, or for `reduce`.
sub from_words ($field, @words) {
    my ($p, $width, $limbs) = @$field{qw(p width limbs)};
    my $gap   = $width * $limbs - 64 * @words;
    my $shift = max 0, $gap;
    my @limbs = map { _bits($field, \@words, 64, $width * $_ - $shift, $width) } 0 .. $limbs - 1;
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
        return $field->op(vpand => $field->vector($field->{mask}), $limb);
    };
    my @limbs = $field->limbs_of($product);
    $limbs[$_] = $masked->($_, $limbs[$_]) for keys @limbs;
    my @complement = $field->digits($radix - $p);
    my ($carry, @reduced) = $field->vector(0);
    for my $i (keys @limbs) {
        my $sum = $field->op(
            vpaddq => $carry,
            $field->op(vpaddq => $field->vector($complement[$i]), $limbs[$i])
        );
        push @reduced, $masked->($i, $sum);
        $carry = $field->op(vpsrlq => "\$$width", $sum);
    }
    my $too_large = $field->op(vpsllq => '$63', $carry);
    @limbs = map { $field->op(vblendvpd => $too_large, $reduced[$_], $limbs[$_]) } keys @limbs;
    return map { _bits($field, \@limbs, $width, 64 * $_, 64) } 0 .. $field->{words} - 1;
}

# The vectors of an even `count` of words, from the arrays behind four pointers.
sub gather_words ($field, $count, @pointers) {
    my @words;
    for my $offset (map { 16 * $_ } 0 .. $count / 2 - 1) {
        my ($even, $odd) = map {
            $field->op(
                vinserti128 => '$1',
                "$offset($pointers[$_ + 2])",
                $field->op(vbroadcasti128 => "$offset($pointers[$_])")
            )
        } 0, 1;
        push @words, map { $field->op($_, $odd, $even) } qw(vpunpcklqdq vpunpckhqdq);
    }
    return @words;
}

1;
