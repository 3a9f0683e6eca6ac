# The constants of a binary curve.
package Ecjet::BinaryCurve;
use v5.36;
use Math::BigInt;
use Ecjet::Initialiser qw(array braces);
use Ecjet::Number      qw(bit_length limb_count power_of_two);
use Ecjet::Polynomial  qw(exponents root_of_z trace_mask);

sub check ($class, $curve) {
    my ($degree, @tail) = exponents($curve->{p});
    my $limbs = limb_count($curve->{p});
    die "$curve->{name}: the formulas need an odd degree, and a = 0 with h = 4 or a = 1 with h = 2\n"
        if $degree % 2 == 0 || $curve->{a} > 1 || $curve->{h} != 4 - 2 * $curve->{a};
    die "$curve->{name}: the polynomial has more than five terms\n" if @tail > 4;
    die "$curve->{name}: the polynomial's tail is too long for one final reduction\n"
        if $limbs > 1 && $tail[0] + 64 * $limbs - $degree > $degree;
    die "$curve->{name}: scalars need the field's limbs, with five bits to spare\n"
        if limb_count($curve->{n}) != $limbs || $degree + 5 > 64 * $limbs;
    return;
}

# An ecjet_tau_ring. The norm of tau^m - 1 is the number of points.
sub _tau_ring ($curve, $degree) {
    my $mu = $curve->{a} == 1 ? 1 : -1;
    my ($x, $y) = map { Math::BigInt->new($_) } 1, 0;
    ($x, $y) = (-2 * $y, $x + $mu * $y) for 1 .. $degree;
    $x -= 1;
    my $norm = $x**2 + $mu * $x * $y + 2 * $y**2;
    die "$curve->{name}: the order is wrong\n" if $norm != $curve->{h} * $curve->{n};

    my ($limbs, $half) = (limb_count($curve->{p}), int(($degree / 2 + 4) / 64) + 1);
    my @reciprocal =
        map { (power_of_two(64 * $limbs + 1) * $_ + $norm) / (2 * $norm) } $x + $mu * $y, -$y;
    return braces($mu, $degree, $limbs, $half, braces(map { array($_, $half) } $x, $y),
        braces(map { array($_, $limbs + $half) } @reciprocal));
}

sub macros ($class, $curve) {
    my $p = $curve->{p};
    my ($degree, @tail) = exponents($p);
    my $is_koblitz = $curve->{b} == 1;
    return (
        LIMBS          => limb_count($p),
        DEGREE         => $degree,
        POLYNOMIAL     => braces(".degree = $degree", '.terms = ' . @tail, '.tail = ' . braces(@tail)),
        FIELD_SCHEDULE => qq("$curve->{id}_schedule.inc"),
        ROOT_OF_Z      => array(root_of_z($p)),
        TRACE_MASK     => array(trace_mask($p)),
        A              => $curve->{a},
        GROUP_BITS     => bit_length($curve->{h} * $curve->{n}),
        IS_KOBLITZ     => $is_koblitz ? 1 : 0,
        $is_koblitz ? (TAU_RING => _tau_ring($curve, $degree)) : (),
    );
}

sub field ($class, $curve) {
    my $p = $curve->{p};
    return braces('.bits = ' . (bit_length($p) - 1), '.limbs = ' . limb_count($p),
        '.value = ' . array($p));
}

sub encode ($class, $curve, $number) { return Math::BigInt->new($number) }

1;
