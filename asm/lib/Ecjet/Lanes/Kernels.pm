# The kernels of src/kernels/lane_kernels.inc. Formula.pm gives the notation. No formula here
# depends on the curve's coefficients.
package Ecjet::Lanes::Kernels;
use v5.36;
use Ecjet::Emitter qw(emit reserve);
use Ecjet::Lanes::CallingField;
use Ecjet::Lanes::Convert;
use Ecjet::Lanes::Field;
use Ecjet::Lanes::Formula;
use Ecjet::Lanes::Ladder;
use Ecjet::Lanes::ProductKernels;
use Ecjet::Lanes::Program;

# Where a kernel with calls keeps its arguments.
my ($FIRST, $SECOND, $THIRD) = qw(%rbp %r12 %r13);
my @ENTRY_POINTERS = qw(%r8 %r9 %r10 %r11);
my @XYZZ           = qw(x y zz zzz);

sub _from_words ($field, $) {
    my @words = map { $field->{program}->memory(32 * $_ . "($SECOND)") } 0 .. $field->{words} - 1;
    $field->store($FIRST, 0, $field->tight, $field->reduce(Ecjet::Lanes::Convert::from_words($field, @words)));
    return;
}

sub _to_words ($field, $) {
    my @words = Ecjet::Lanes::Convert::to_words($field, $field->load($SECOND, 0, $field->loose));
    $field->{program}->store(32 * $_ . "($FIRST)", $words[$_]) for keys @words;
    return;
}

# Reads a lane_addends: sets qx, qy and the masks. The points are read before any call, while
# their pointers are still in registers.
sub _take_addends ($field, $formula) {
    my $size  = $field->{words};
    my @words = Ecjet::Lanes::Convert::gather_words($field, 2 * $size, @ENTRY_POINTERS);
    my @masks = qw(negate skip first);
    $field->{program}->before_calls(@words);
    $formula->set($_, Ecjet::Lanes::Convert::from_words($field, splice @words, 0, $size)) for qw(qx qy);
    $formula->set_mask($masks[$_], $field->{program}->memory(32 * ($_ + 1) . "($SECOND)")) for keys @masks;
    $formula->run(<<~'END');
        t  = 0 - qy
        qy = negate ? t : qy
        END
    return;
}

sub _store_sums ($field, $formula) {
    $field->store($FIRST, $_, $field->tight, $formula->get($XYZZ[$_])) for keys @XYZZ;
    return;
}

sub _start_sums ($field, $formula) {
    _take_addends($field, $formula);
    $formula->run("x = reduce qx\ny = reduce qy");
    $formula->set($_, $field->one) for qw(zz zzz);
    _store_sums($field, $formula);
    return;
}

# One addition in each lane, in XYZZ coordinates, with these steps before `skip` applies.
# Neighbouring products are independent, so that the processor can overlap them.
sub _add_to_sums ($field, $formula, $more_steps = '') {
    _take_addends($field, $formula);
    $formula->set($XYZZ[$_], $field->load($FIRST, $_, $field->tight)) for keys @XYZZ;
    $formula->run(<<~"END");
        h    = qx * zz
        r    = qy * zzz
        h    = h - x
        hh   = h * h
        r    = r - y
        rr   = r * r
        v    = x * hh
        hhh  = h * hh
        zz3  = zz * hh
        t    = rr - v
        t    = t - v
        t    = t - hhh
        x3   = reduce t
        v    = v - x3
        y3   = r * v - y * hhh
        zzz3 = zzz * hhh
        $more_steps
        x    = skip ? x : x3
        y    = skip ? y : y3
        zz   = skip ? zz : zz3
        zzz  = skip ? zzz : zzz3
        END
    _store_sums($field, $formula);
    return;
}

sub _add_and_scan ($field, $formula) {
    $field->scan_meanwhile(map { 24 * $_ . "($THIRD)" } 0 .. 3);
    _add_to_sums($field, $formula, <<~'END');
        qx   = reduce qx
        qy   = reduce qy
        x3   = first ? qx : x3
        y3   = first ? qy : y3
        zz3  = first ? 1 : zz3
        zzz3 = first ? 1 : zzz3
        END
    return;
}

# One addition of two XYZZ points, as four rounds of products.
sub _add_points ($field, $formula) {
    $formula->set('x1 y1 zz1 zzz1', $field->load($FIRST,  0, $field->tight));
    $formula->set('x2 y2 zz2 zzz2', $field->load($SECOND, 0, $field->tight));
    $formula->set_mask(skip  => $field->op(vpbroadcastq => "0($THIRD)"));
    $formula->set_mask(first => $field->op(vpbroadcastq => "8($THIRD)"));
    $formula->run(<<~'END');
        u1 s1 u2 s2   = x1 y1 x2 y2 * zz2 zzz2 zz1 zzz1
        h r _ _       = u2 s2 _ _ - u1 s1 _ _
        hh rr zz zzz  = h r zz1 zzz1 * h r zz2 zzz2
        v hhh zz _    = u1 h zz _ * hh hh hh _
        t _ _ _       = rr _ _ _ - v _ _ _
        w _ _ _       = hhh _ _ _ + v _ _ _
        x _ _ _       = t _ _ _ - w _ _ _
        x _ _ _       = reduce x _ _ _
        v _ _ _       = v _ _ _ - x _ _ _
        t w _ zzz     = v s1 _ zzz * r hhh _ hhh
        _ y _ _       = _ t _ _ - _ w _ _
        _ y _ _       = reduce _ y _ _
        x y zz zzz    = first ? x2 y2 zz2 zzz2 : x y zz zzz
        x y zz zzz    = skip ? x1 y1 zz1 zzz1 : x y zz zzz
        END
    $field->store($FIRST, 0, $field->tight, $formula->get('x y zz zzz'));
    return;
}

# Kernels that call the product kernels, and how many arguments each has.
my %CALLING = (
    from_words   => [\&_from_words,   2],
    to_words     => [\&_to_words,     2],
    start_sums   => [\&_start_sums,   2, 'addends'],
    add_to_sums  => [\&_add_to_sums,  2, 'addends'],
    add_and_scan => [\&_add_and_scan, 3, 'addends'],
    add_points   => [\&_add_points,   3],
);

sub _calling_kernel ($prefix, $name, $p) {
    my ($build, $count, $has_addends) = @{ $CALLING{$name} };
    my $program = Ecjet::Lanes::Program->new("$prefix$name", '%rbx');
    my $field   = Ecjet::Lanes::CallingField->new($p, $program, $prefix);
    $build->($field, Ecjet::Lanes::Formula->new($field));
    $program->function(sub ($body) {
        emit mov => (qw(%rdi %rsi %rdx))[$_], reserve(($FIRST, $SECOND, $THIRD)[$_]) for 0 .. $count - 1;
        emit mov => 8 * $_ . "($SECOND)", $ENTRY_POINTERS[$_] for $has_addends ? 0 .. 3 : ();
        $body->();
    });
    return;
}

sub _leaf_kernel ($symbol, $build, $p) {
    my $program = Ecjet::Lanes::Program->new($symbol);
    $program->function($build->(Ecjet::Lanes::Field->new($p, $program)));
    return;
}

sub generate ($prefix, $p, $with_ladder) {
    my %leaves = (Ecjet::Lanes::ProductKernels::all(), $with_ladder ? (ladder => \&Ecjet::Lanes::Ladder::build) : ());
    _leaf_kernel("$prefix$_", $leaves{$_}, $p) for sort keys %leaves;
    _calling_kernel($prefix, $_, $p) for sort keys %CALLING;
    return;
}

1;
