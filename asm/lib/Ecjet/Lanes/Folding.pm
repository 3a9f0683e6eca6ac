# What the representations of plain residues modulo 2^255 - c share. Their elements enter and leave
# the lanes as four words of any value, which is the scalar kernels' form.
package Ecjet::Lanes::Folding;
use v5.36;
use Ecjet::Number qw(power_of_two);

my $BITS = 255;

sub excess_of ($modulus) { return (power_of_two($BITS) - $modulus)->numify }

# x times a small constant, by shifts and sums.
sub multiple ($field, $x, $factor) {
    my ($total, @others) = map { $_ == 0 ? $x : $field->op(shift_up => "\$$_", $x) }
        grep { $factor >> $_ & 1 } 0 .. 15;
    $total = $field->op(add64 => $_, $total) for @others;
    return $total;
}

# Limbs that may still hold the bits above them.
sub limbs_of_words ($field, @words) {
    my $width = $field->{width};
    return map { $field->bit_field(\@words, 64, $width * $_, $width) } 0 .. $field->{limbs} - 1;
}

# Takes limbs in [0, 2^(width + 11)). Without its bits from 2^255 up, their value fits the words.
sub words_of_limbs ($field, @limbs) {
    my $width    = $field->{width};
    my $top_bits = $BITS - $width * $#limbs;
    my $excess   = $field->op(shift_down => "\$$top_bits", $limbs[-1]);
    $limbs[-1] = $field->op(and   => $field->vector((1 << $top_bits) - 1),               $limbs[-1]);
    $limbs[0]  = $field->op(add64 => multiple($field, $excess, excess_of($field->{p})), $limbs[0]);
    for my $i (1 .. $#limbs) {
        my $carry = $field->op(shift_down => "\$$width", $limbs[$i - 1]);
        $limbs[$i]     = $field->op(add64 => $carry,                         $limbs[$i]);
        $limbs[$i - 1] = $field->op(and   => $field->vector($field->{mask}), $limbs[$i - 1]);
    }
    return map { $field->bit_field(\@limbs, $width, 64 * $_, 64) } 0 .. 3;
}

1;
