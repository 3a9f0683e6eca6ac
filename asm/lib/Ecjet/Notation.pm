# The language of formulas: one field operation a line.
#
#     t = a * b    t = a^2    t = a * b - c * d    t = a + b    t = a - b    t = a / 2    t = a
#     t = mask ? a : b    t = reduce a    t = carry a
#     t = a +-.+ b            in each lane by its own sign: the sum, the difference, or a alone
#     mask = zero a ...       all ones if every listed element is zero
#
# Formula.pm and Lanes/Formula.pm say what an operand may be, and each runs the operations that its
# kernels have.
package Ecjet::Notation;
use v5.36;
use Carp qw(croak);

my $OPERAND  = qr{([\w.! ]+?)};
my @PATTERNS = (
    [mul     => qr/^$OPERAND \* $OPERAND$/],
    [mul_sub => qr/^$OPERAND \* $OPERAND - $OPERAND \* $OPERAND$/],
    [sqr     => qr/^$OPERAND\^2$/],
    [add     => qr/^$OPERAND \+ $OPERAND$/],
    [sub     => qr/^$OPERAND - $OPERAND$/],
    [mix     => qr/^$OPERAND ((?=\.*[-+])[-+.]{2,}) $OPERAND$/],
    [half    => qr{^$OPERAND / 2$}],
    [select  => qr/^$OPERAND \? $OPERAND : $OPERAND$/],
    (map { [$_ => qr/^$_ $OPERAND$/] } qw(zero reduce carry)),
    [copy => qr/^$OPERAND$/],
);

# A line without `=` is a copy of its result to itself.
sub _parse_step ($line) {
    my ($result, $expression) = $line =~ /^\s*$OPERAND\s*(?:= (.*))?$/
        or croak "no result in '$line'";
    $expression //= $result;
    for my $pattern (@PATTERNS) {
        my ($op, $regex) = @$pattern;
        my @operands = $expression =~ $regex or next;
        my $mask     = $op eq 'select' ? shift @operands : undef;
        my $signs    = $op eq 'mix' ? splice @operands, 1, 1 : undef;
        @operands = split ' ', $operands[0] if $op eq 'zero';
        return { op => $op, result => $result, operands => \@operands, mask => $mask, signs => $signs,
            text => "$result = $expression" };
    }
    croak "unknown operation in '$line'";
}

sub parse ($lines) {
    return map { _parse_step($_) } grep { /\S/ } split /\n/, $lines;
}

1;
