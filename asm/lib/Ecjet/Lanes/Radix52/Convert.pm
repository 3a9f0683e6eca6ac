# Converts between 52-bit limbs and the scalar kernels' form: 64-bit words of a value below p, in
# Montgomery form for R = 2^(64 words). A list of vectors holds one word of every lane in each.
package Ecjet::Lanes::Radix52::Convert;
use v5.36;
use Carp       qw(croak);
use List::Util qw(any);
use Ecjet::Lanes::Radix52::Columns;
use Ecjet::Lanes::Range qw(everywhere);
use Ecjet::Number       qw(power_of_two);

# Multiplies by S / R: by a shift, and then one step of reduction if R is the larger.
sub from_words ($field, @words) {
    my ($p, $width, $limbs) = @$field{qw(p width limbs)};
    my $gap      = $width * $limbs - 64 * @words;
    my $shift    = $gap < 0 ? $gap + $width : $gap;
    my $greatest = $p - 1 << $shift;
    croak 'possible overflow of the radix' if $shift < 0 || $greatest >= $field->{radix};
    my @limbs = $field->without_excess(
        map { $field->bit_field(\@words, 64, $width * $_ - $shift, $width) } 0 .. $limbs - 1);
    return $field->from_normal_limbs(\@limbs, $greatest) if $gap >= 0;

    my ($result, $range) = Ecjet::Lanes::Radix52::Columns->new($field, @limbs)->montgomery_step;
    return $field->element($result, [everywhere(@$range), everywhere(0, ($greatest >> $width) + $p)]);
}

# The product with R mod p lies below 2 p, so one subtraction of p finishes it.
sub to_words ($field, $x) {
    my $p       = $field->{p};
    my $product = $field->normalise(
        $field->multiply($x, $field->integer(power_of_two(64 * $field->{words}) % $p)));
    croak 'possible overflow of the last subtraction'
        if any { $_->[1] >= 2 * $p } @{ $product->{bounds}[-1] };

    my @reduced = $field->without_excess(
        $field->rippled(@{ $field->subtract($product, $field->integer($p))->{vectors} }));
    my $choose = $field->{target}->chooser_by_sign($field->{program}, $reduced[-1]);
    my @limbs  = map { $choose->($product->{vectors}[$_], $reduced[$_]) } keys @reduced;
    return map { $field->bit_field(\@limbs, $field->{width}, 64 * $_, 64) } 0 .. $field->{words} - 1;
}

1;
