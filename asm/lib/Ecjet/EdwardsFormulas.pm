# The scalar kernels of an Edwards curve with a = -1, in PrimeFormulas.pm's form.
#
# A point (x, y, z, t) stands for (x / z, y / z), and t z = x y: Hisil, Wong, Carter and Dawson,
# "Twisted Edwards curves revisited" (Asiacrypt 2008). Since d is no square, the formulas have no
# exceptions: Bernstein and Lange, "Faster addition and doubling on elliptic curves" (Asiacrypt 2007).
package Ecjet::EdwardsFormulas;
use v5.36;
use Ecjet::Formula;

# Only the fused kernels have the last two inside them. Tests compare those with these.
sub field_formulas ($a24) {
    my $formula = sub ($name, $step, @narrow) {
        my @records = map { [$_] } grep { $step =~ /\b$_\b/ } qw(r a b);
        return Ecjet::Formula->new(name => $name, records => \@records, steps => $step, narrow => \@narrow)
            ->using_narrow_ops;
    };
    return (
        $formula->(mul        => 'r = a * b',    'r'),
        $formula->(sqr        => 'r = a^2',      'r'),
        $formula->(scale      => "r = a * $a24", 'r'),
        $formula->(add        => 'r = a + b'),
        $formula->(sub        => 'r = a - b'),
        $formula->(add_narrow => 'r = a + b', qw(a b)),
        $formula->(sub_narrow => 'r = a - b', 'b'),
    );
}

my $POINT = [qw(p x y z t)];

my $DOUBLING = <<~'END';
    s   = p.x + p.y
    xx  = p.x^2
    yy  = p.y^2
    zz  = p.z^2
    s   = s^2
    h   = xx + yy
    e   = h - s
    g   = xx - yy
    f   = g + zz
    f   = f + zz
    p.y = g * h
    p.x = e * f
    p.z = f * g
    END

# A table's entry is (y + x) / 2, (y - x) / 2 and d x y. Negating it exchanges the first two and
# negates the third, which exchanges f and g.
my $ADDITION = <<~'END';
    qs  = negate ? q.difference : q.sum
    qd  = negate ? q.sum : q.difference
    a   = p.y - p.x
    b   = p.y + p.x
    c   = p.t * q.product
    a   = a * qd
    b   = b * qs
    qd  = p.z - c
    qs  = p.z + c
    f   = negate ? qs : qd
    g   = negate ? qd : qs
    e   = b - a
    h   = b + a
    p.z = f * g
    p.x = e * f
    p.y = g * h
    p.t = e * h
    END

# Montgomery, "Speeding the Pollard and elliptic curve methods of factorization" (1987). Point 3
# becomes the sum, and point 2 the double of point 3 if `swap` is set, or else of itself.
sub _ladder_step ($a24) {
    return <<~"END";
        c    = p.x3 + p.z3
        d    = p.x3 - p.z3
        a    = p.x2 + p.z2
        l    = swap ? c : a
        b    = p.x2 - p.z2
        m    = swap ? d : b
        aa   = l^2
        bb   = m^2
        da   = d * a
        cb   = c * b
        e    = aa - bb
        t    = e * $a24
        t    = t + aa
        d    = da - cb
        c    = da + cb
        p.x2 = aa * bb
        d    = d^2
        p.x3 = c^2
        p.z2 = e * t
        p.z3 = d * p.u
        END
}

sub point_formulas ($a24) {
    return map { Ecjet::Formula->new(%$_) } (
        { name => 'double_without_t', records => [$POINT], repeat => 'times', steps => $DOUBLING },
        { name => 'double_point', records => [$POINT], steps => "${DOUBLING}p.t = e * h" },
        { name => 'add_entry', records => [$POINT, [qw(q sum difference product)]], words => ['negate'],
            steps => $ADDITION },
        { name => 'ladder_step', records => [[qw(p x2 z2 x3 z3 u)]], words => ['swap'], narrow => ['p'],
            steps => _ladder_step($a24) },
    );
}

sub fused_formulas ($a24) { return map { $_->using_narrow_ops } point_formulas($a24) }

1;
