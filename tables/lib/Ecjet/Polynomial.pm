# Constants of the field GF(2)[z] / p. Polynomials are integers, with z^i as bit i.
package Ecjet::Polynomial;
use v5.36;
use Math::BigInt;
use Exporter qw(import);

our @EXPORT_OK = qw(exponents root_of_z trace_mask);

# Highest first.
sub exponents ($p) {
    my @bits = reverse split //, $p->to_bin;
    return reverse grep { $bits[$_] } keys @bits;
}

sub _from_coefficients (@coefficients) {
    return Math::BigInt->from_bin(join '', map { $_ ? 1 : 0 } reverse @coefficients);
}

# The square root of z is z^(2^(m - 1)). The work is on strings of a byte per coefficient.
sub root_of_z ($p) {
    my ($degree, @tail) = exponents($p);
    my $value = "\0\1";
    for (2 .. $degree) {
        $value = join "\0", split //, $value;
        while (length $value > $degree) {
            my $high = substr $value, $degree, length $value, '';
            $value ^.= ("\0" x $_) . $high for @tail;
        }
    }
    return _from_coefficients(unpack 'C*', $value);
}

# Bit i is the trace of z^i: the sum of the i-th powers of p's roots, by Newton's identities.
sub trace_mask ($p) {
    my ($degree, @tail) = exponents($p);
    my @traces = ($degree % 2);
    for my $i (1 .. $degree - 1) {
        $traces[$i] = 0;
        $traces[$i] ^= $_ == $i ? $i % 2 : $traces[$i - $_]
            for grep { $_ <= $i } map { $degree - $_ } @tail;
    }
    return _from_coefficients(@traces);
}

1;
