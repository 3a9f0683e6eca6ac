# Compares fused point kernels with their formulas, run step by step on the field kernels of the
# same file. Operands that provoke a rare carry cannot be steered into the middle of a formula. If
# the two agree, the tests of the field kernels hold for every step.
package Ecjet::Test::Fusion;
use v5.36;
use Ecjet::EdwardsCurve;
use Ecjet::EdwardsFormulas;
use Ecjet::Number qw(limbs limb_count power_of_two);
use Ecjet::PrimeFormulas;
use Ecjet::Test::Symbolic qw(term constant);

my @ARGUMENTS = qw(%rdi %rsi %rdx %rcx);

# `functions` are those of a set's file, as Assembly.pm gives them.
sub new ($class, $curve, $set, %functions) {
    my ($prefix, $size) = ("ecjet_$curve->{id}_${set}_", limb_count($curve->{p}));
    my %formulas = map { $prefix . $_->name => $_ }
        $curve->{d}
        ? Ecjet::EdwardsFormulas::fused_formulas(Ecjet::EdwardsCurve::a24($curve))
        : Ecjet::PrimeFormulas::point_formulas($curve->{a} == 0 ? 0 : -3);
    my @one =
        map { term(constant => $_->to_hex) } limbs(power_of_two(64 * $size) % $curve->{p}, $size);
    return bless {
        functions => \%functions,
        formulas  => \%formulas,
        prefix    => $prefix,
        size      => $size,
        constants => { 0 => [(constant(0)) x $size], 1 => \@one },
    }, $class;
}

sub symbols ($self) {
    return grep { $self->{functions}{$_} } sort keys %{ $self->{formulas} };
}

sub _machine (@arguments) {
    return Ecjet::Test::Symbolic->new(map { $ARGUMENTS[$_] => term($arguments[$_]) }
            keys @arguments);
}

# References to the words of element number `index` behind an argument.
sub _element ($self, $machine, $argument, $index) {
    my $size = $self->{size};
    return map { $machine->word(term($argument), 8 * ($size * $index + $_)) } 0 .. $size - 1;
}

sub _call ($self, $kernel, @operands) {
    my $machine = _machine(qw(result 0 1));
    for my $i (keys @operands) {
        my @words = $self->_element($machine, $i, 0);
        ${ $words[$_] } = $operands[$i][$_] for keys @words;
    }
    $machine->run($self->{functions}{ $self->{prefix} . $kernel });
    return [map { $$_ } $self->_element($machine, result => 0)];
}

# Selections and tests for zero have no kernel, and are short enough to state here.
sub _select ($mask, $if_set, $if_clear) {
    my $is_clear = term(ZF => term(difference => $mask, constant(0), constant(0)));
    return [map { term(choice => $is_clear, $if_clear->[$_], $if_set->[$_]) } keys @$if_set];
}

sub _zero_mask ($any, @others) {
    $any = term(or => $_, $any) for @others;
    my $is_below_one = term(CF => term(difference => $any, constant(1), constant(0)));
    return term(difference => constant(0), constant(0), $is_below_one);
}

sub _arguments ($formula) { return ($formula->pointers, $formula->words, $formula->repeat) }

# Every word behind the formula's pointers that the machine has touched and changed.
sub _changes ($machine, $formula) {
    my $memory  = $machine->{memory};
    my %is_ours = map { term($_) => 1 } $formula->pointers;
    return join ', ', map { "$_: $memory->{$_}" }
        grep { $is_ours{ (split ' ')[0] } && $memory->{$_} != term(initial => $_) }
        sort keys %$memory;
}

sub _expected ($self, $formula) {
    my $machine = _machine(_arguments($formula));
    my %values  = (%{ $self->{constants} }, map { $_ => term($_) } $formula->words);
    my $words   = sub ($name) {
        my @place = $formula->place($name);
        return @place ? $self->_element($machine, @place) : ();
    };
    for my $step (($formula->steps) x ($formula->repeat ? 2 : 1)) {
        my ($name, $op, @operands) = ($step->{result}, $formula->call_for($step));
        my @x = map {
            $values{$_} // [map { $$_ } $words->($_)]
        } @operands;
        $values{$name} =
              $op eq 'copy'   ? $x[0]
            : $op eq 'zero'   ? _zero_mask(map { @$_ } @x)
            : $op eq 'select' ? _select($values{ $step->{mask} }, @x)
            :                   $self->_call($op, @x);
        my @home = $words->($name);
        ${ $home[$_] } = $values{$name}[$_] for keys @home;
    }
    return _changes($machine, $formula);
}

# Whether this code, by default the kernel's own, computes the kernel's formula.
sub agrees ($self, $symbol, $body = $self->{functions}{$symbol}) {
    my $formula = $self->{formulas}{$symbol};
    return _changes(_machine(_arguments($formula))->run($body), $formula) eq
        ($self->{expected}{$symbol} //= $self->_expected($formula));
}

1;
