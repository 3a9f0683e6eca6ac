# The kernels of src/kernels/batch_kernels.inc, which give each lane a scalar multiplication of its own.
# They follow the scalar formulas of PrimeFormulas.pm, without the halving.
package Ecjet::Lanes::BatchKernels;
use v5.36;
use Ecjet::Emitter qw(emit label);
use Ecjet::Lanes::Calling;

my ($FIRST, $SECOND, $THIRD) = Ecjet::Lanes::Calling::argument_registers();
my $TABLE_ENTRIES = 16;

# A sum's x is only carried. Reducing it would cost a product where the prime is dense.
sub _jacobian ($field) {
    return [x => $field->limits(0, 1, -6, 6)], [y => $field->tight], [z => $field->tight];
}

sub _signed_affine ($field) { return [qx => $field->tight], [qy => $field->limits(-1, 1, -4, 4)] }

sub _load ($field, $formula, $pointer, @members) {
    $formula->set($members[$_][0], $field->load($pointer, $_, $members[$_][1])) for keys @members;
    return;
}

sub _store ($field, $formula, $pointer, @members) {
    $field->store($pointer, $_, $members[$_][1], $formula->get($members[$_][0])) for keys @members;
    return;
}

sub _double_points ($field, $formula, $coefficient) {
    my $slope = $coefficient == 0 ? 'm = x * x' : "zz = z * z\ns = x + zz\nd = x - zz\nm = s * d";
    _load($field, $formula, $FIRST, _jacobian($field));
    $formula->run(<<~"END");
        y2  = y + y
        yy2 = y2 * y
        $slope
        x2  = x + x
        s4  = x2 * yy2
        t   = m + m
        t   = t + m
        m   = carry t
        mm  = m * m
        z   = y2 * z
        t   = mm - s4
        t   = t - s4
        x   = carry t
        v   = s4 - x
        yy4 = yy2 + yy2
        y   = m * v - yy4 * yy2
        END
    _store($field, $formula, $FIRST, _jacobian($field));
    return sub ($body) {
        label '1';
        $body->();
        emit dec => $SECOND;
        emit jnz => '1b';
    };
}

sub _add_affine ($field, $formula) {
    _load($field, $formula, $FIRST,  _jacobian($field));
    _load($field, $formula, $SECOND, _signed_affine($field));
    $formula->run(<<~'END');
        zz  = z * z
        r   = qy * z
        h   = qx * zz
        r   = r * zz
        h   = h - x
        hh  = h * h
        r   = r - y
        rr  = r * r
        v   = x * hh
        hhh = h * hh
        z   = z * h
        t   = rr - v
        t   = t - v
        t   = t - hhh
        x   = carry t
        v   = v - x
        y   = r * v - y * hhh
        END
    _store($field, $formula, $FIRST, _jacobian($field));
    return;
}

sub _pick ($field, $formula) {
    my ($index, $negate) = map { $field->{program}->memory("$_($THIRD)") } 0, 32;
    my @picked = map { $field->load($SECOND, $_, $field->tight) } 0, 1;
    for my $entry (1 .. $TABLE_ENTRIES - 1) {
        my $wanted = $field->op(vpcmpeqq => $field->vector($entry + 1), $index);
        $picked[$_] =
            $field->choose($wanted, $field->load($SECOND, 2 * $entry + $_, $field->tight), $picked[$_])
            for 0, 1;
    }
    $formula->set(qx => $picked[0]);
    $formula->set(qy => $picked[1]);
    $formula->set_mask(negate => $negate);
    $formula->run("t = 0 - qy\nqy = negate ? t : qy");
    _store($field, $formula, $FIRST, _signed_affine($field));
    return;
}

sub _coz_step ($field, $formula) {
    my @pair = map { [$_ => $field->tight] } qw(x y dx dy z);
    _load($field, $formula, $FIRST, @pair);
    $formula->run(<<~'END');
        h     = x - dx
        r     = y - dy
        hh    = h * h
        rr    = r * r
        dx    = dx * hh
        w     = x * hh
        z     = z * h
        t     = rr - w
        t     = t - dx
        x     = reduce t
        v     = dx - x
        w     = w - dx
        dy    = dy * w
        t     = r * v
        t     = t - dy
        y     = reduce t
        ratio = reduce h
        END
    _store($field, $formula, $SECOND, [ratio => $field->tight]);
    _store($field, $formula, $FIRST,  @pair);
    return;
}

# `coefficient` is the curve's a.
sub generate ($prefix, $p, $coefficient) {
    my %recipes = (
        double_points => [sub (@state) { _double_points(@state, $coefficient) }, 2],
        add_affine    => [\&_add_affine,                                         2],
        pick          => [\&_pick,                                               3],
        coz_step      => [\&_coz_step,                                           2],
    );
    Ecjet::Lanes::Calling::kernel($prefix, $_, $p, $recipes{$_}) for sort keys %recipes;
    return;
}

1;
