# The constants that split a scalar k into k1 + k2 lambda, for src/curves/prime/split.inc.
package Ecjet::Endomorphism;
use v5.36;
use List::Util         qw(max);
use Ecjet::Initialiser qw(array braces radix);
use Ecjet::Number      qw(bit_length limb_count);

sub _dot ($u, $v) { return $u->[0] * $v->[0] + $u->[1] * $v->[1] }

# A shortest basis of the vectors (a, b) with a + b lambda = 0 mod n, by Lagrange's reduction.
sub _basis ($n, $lambda) {
    my ($long, $short) = ([$n, $n * 0], [-$lambda, $n**0]);
    while (_dot($short, $short) < _dot($long, $long)) {
        my $times = (2 * _dot($long, $short) + _dot($short, $short)) / (2 * _dot($short, $short));
        ($long, $short) = ($short, [map { $long->[$_] - $times * $short->[$_] } 0, 1]);
    }
    return ($long, $short);
}

sub macros ($curve) {
    my ($p, $n, $beta, $lambda) = @$curve{qw(p n beta lambda)};
    die "$curve->{name}: a = 0 needs the cube roots of unity beta and lambda\n"
        if !$beta || !$lambda || ($beta**2 + $beta + 1) % $p || ($lambda**2 + $lambda + 1) % $n;
    my @basis       = _basis($n, $lambda);
    my $determinant = $basis[0][0] * $basis[1][1] - $basis[0][1] * $basis[1][0];

    # A shortest vector is Frobenius minus one, up to a unit, so beta must make it a unit modulo p.
    die "$curve->{name}: beta does not belong to lambda; take its square\n"
        if (($basis[0][0] + $basis[0][1] * $beta) % $p)->bmodpow(6, $p) != 1;

    # (k, 0) is the sum of k shares[i] / n times each vector. A vector's sign makes that positive.
    my @shares = map { $_ * ($determinant / $n) } $basis[1][1], -$basis[0][1];
    for my $i (grep { $shares[$_] < 0 } 0, 1) {
        $_ = -$_ for $shares[$i], @{ $basis[$i] };
    }
    my $limbs = sub (@numbers) { braces(map { array($_, limb_count($n)) } @numbers) };
    return (
        SPLIT_BASIS  => braces(map { $limbs->(@$_) } @basis),
        SPLIT_SHARES => $limbs->(map { $_ * radix($n) / $n } @shares),
        SPLIT_BITS => max(map { bit_length(2 * (abs($basis[0][$_]) + abs($basis[1][$_]))) } 0, 1),
    );
}

1;
