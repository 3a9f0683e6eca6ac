# The kernels of a prime curve with a = -3 or a = 0, as lists of field operations.
#
# `records` names the pointer arguments and the elements behind each; `words` names the integer
# arguments that follow. Formula.pm gives the notation. Neighbouring products are independent
# where the formula allows, so that the processor can overlap them.
package Ecjet::PrimeFormulas;
use v5.36;
use Ecjet::Formula;

sub field_formulas () {
    my $formula = sub ($name, $step) {
        my @records = map { [$_] } grep { $step =~ /\b$_\b/ } qw(r a b);
        return Ecjet::Formula->new(name => $name, records => \@records, steps => $step);
    };
    return (
        $formula->(mul  => 'r = a * b'),
        $formula->(sqr  => 'r = a^2'),
        $formula->(add  => 'r = a + b'),
        $formula->(sub  => 'r = a - b'),
        $formula->(half => 'r = a / 2'),
    );
}

my @JACOBIAN = ([qw(p x y z)],      [qw(q x y)]);
my @XYZZ     = ([qw(p x y zz zzz)], [qw(q x y)]);

# p = 2p, `times` > 0 times over, for any p. The usual result is scaled by 1/2, so z becomes y z.
sub _double ($coefficient) {
    my %start = (0 => <<~'ZERO', -3 => <<~'MINUS_THREE');
        yy   = p.y^2
        m    = p.x^2
        s    = p.x * yy
        ZERO
        zz   = p.z^2
        yy   = p.y^2
        sum  = p.x + zz
        diff = p.x - zz
        s    = p.x * yy
        m    = sum * diff
        MINUS_THREE
    return { name => 'jacobian_double', records => [$JACOBIAN[0]], repeat => 'times',
        steps => $start{$coefficient} . <<~'END' };
        half = m / 2
        m    = half + m
        p.z  = p.y * p.z
        t    = m^2
        t    = t - s
        p.x  = t - s
        t    = s - p.x
        y4   = yy^2
        t    = m * t
        p.y  = t - y4
        END
}

my $SIGNED_Y = <<~'END';
    qy = 0 - q.y
    qy = negate ? qy : q.y
    END

# p = p + q, both finite. If p = +-q, then z becomes 0, and x becomes 0 exactly if p = q.
my %ADD = (name => 'jacobian_add', records => \@JACOBIAN, words => ['negate'],
    steps => $SIGNED_Y . <<~'END');
    zz  = p.z^2
    r   = qy * p.z
    h   = q.x * zz
    h   = h - p.x
    r   = r * zz
    r   = r - p.y
    hh  = h^2
    p.z = p.z * h
    v   = p.x * hh
    hhh = h * hh
    t   = r^2
    t   = t - v
    t   = t - v
    p.x = t - hhh
    v   = v - p.x
    w   = p.y * hhh
    t   = r * v
    p.y = t - w
    END

# p = p + q for any two points; y = 0 marks q as infinity. The slope r / (h z) is the chord's, or
# for equal points the tangent's, and the rest of the formula serves both.
sub _add_complete ($coefficient) {
    my $tangent = $coefficient == 0 ? 'm = p.x^2' : "sum = p.x + zz\ndiff = p.x - zz\nm = sum * diff";
    return { name => 'jacobian_add_complete', records => \@JACOBIAN, words => ['negate'],
        steps => $SIGNED_Y . <<~"END" };
        zz      = p.z^2
        r       = qy * p.z
        u       = q.x * zz
        h       = u - p.x
        u       = u + p.x
        r       = r * zz
        r       = r - p.y
        same    = zero h r
        t       = p.y + p.y
        h       = same ? t : h
        $tangent
        t       = m + m
        t       = t + m
        r       = same ? t : r
        hh      = h^2
        z       = p.z * h
        u       = u * hh
        hhh     = h * hh
        v       = p.x * hh
        x       = r^2
        x       = x - u
        v       = v - x
        w       = p.y * hhh
        y       = r * v
        y       = y - w
        first   = zero p.z
        skip    = zero qy
        y       = first ? qy : y
        p.y     = skip ? p.y : y
        x       = first ? q.x : x
        p.x     = skip ? p.x : x
        z       = first ? 1 : z
        p.z     = skip ? p.z : z
        END
}

# The addition in XYZZ coordinates. Its results take the prefix given.
sub _xyzz_sum ($to) {
    return $SIGNED_Y . <<~"END";
        h        = q.x * p.zz
        h        = h - p.x
        r        = qy * p.zzz
        r        = r - p.y
        hh       = h^2
        rr       = r^2
        v        = p.x * hh
        hhh      = h * hh
        ${to}zz  = p.zz * hh
        t        = rr - v
        t        = t - v
        ${to}x   = t - hhh
        v        = v - ${to}x
        w        = p.y * hhh
        ${to}zzz = p.zzz * hhh
        t        = r * v
        ${to}y   = t - w
        END
}

# As jacobian_add.
my %XYZZ_ADD = (name => 'xyzz_add', records => \@XYZZ, words => ['negate'],
    steps => _xyzz_sum('p.'));

# Either point may be infinity, marked by zz = 0 or y = 0. Finite points must differ in x.
my %XYZZ_ADD_OR_SKIP = (name => 'xyzz_add_or_skip', records => \@XYZZ, words => ['negate'],
    steps => "first = zero p.zz\nskip = zero q.y\n" . _xyzz_sum('') . <<~'END');
    y     = first ? qy : y
    p.y   = skip ? p.y : y
    x     = first ? q.x : x
    p.x   = skip ? p.x : x
    zz    = first ? 1 : zz
    p.zz  = skip ? p.zz : zz
    zzz   = first ? 1 : zzz
    p.zzz = skip ? p.zzz : zzz
    END

# For a term (x, y) and a step (dx, dy) that share z and differ in x: adds the step to the term,
# and rescales the step to the new z. q gets the new term and the factor by which z grew.
my %COZ_STEP = (name => 'coz_step', records => [[qw(p x y dx dy z)], [qw(q x y ratio)]],
    steps => <<~'END');
    q.ratio = p.x - p.dx
    r       = p.y - p.dy
    hh      = q.ratio^2
    rr      = r^2
    p.dx    = p.dx * hh
    w       = p.x * hh
    t       = rr - w
    p.x     = t - p.dx
    q.x     = p.x
    v       = p.dx - p.x
    w       = w - p.dx
    p.z     = p.z * q.ratio
    p.dy    = p.dy * w
    t       = r * v
    p.y     = t - p.dy
    q.y     = p.y
    END

# `coefficient` is the curve's a.
sub point_formulas ($coefficient) {
    return map { Ecjet::Formula->new(%$_) } _double($coefficient), \%ADD,
        _add_complete($coefficient), \%XYZZ_ADD, \%XYZZ_ADD_OR_SKIP, \%COZ_STEP;
}

1;
