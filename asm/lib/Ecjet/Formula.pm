# A formula for scalar kernels, in the language of Notation.pm. An operand is a record's element
# (p.x), a temporary or a decimal integer.
package Ecjet::Formula;
use v5.36;
use Carp       qw(croak);
use List::Util qw(any uniq);
use Ecjet::Notation;

sub new ($class, %formula) {
    my $self = bless { words => [], %formula }, $class;
    $self->{steps} = [Ecjet::Notation::parse($formula{steps})];
    for my $record (@{ $self->{records} }) {
        my ($pointer, @elements) = @$record;
        $self->{places}{$pointer} = [$pointer, 0] if !@elements;
        $self->{places}{"$pointer.$elements[$_]"} = [$pointer, $_] for keys @elements;
    }
    my %known = map { $_ => 1 } $self->words, keys %{ $self->{places} };
    for my $step ($self->steps) {
        $known{$_} or /^\d+$/ or croak "$self->{name} reads $_ before setting it"
            for @{ $step->{operands} }, $step->{mask} // ();
        $known{ $step->{result} } = 1;
    }
    return $self;
}

sub name     ($self) { return $self->{name} }
sub steps    ($self) { return @{ $self->{steps} } }
sub pointers ($self) { return map { $_->[0] } @{ $self->{records} } }
sub words    ($self) { return @{ $self->{words} } }

# The name of the last argument, if it counts runs of the whole list.
sub repeat ($self) { return $self->{repeat} // () }

# The pointer and the element's index behind it, or nothing for a temporary or constant.
sub place ($self, $name) { return @{ $self->{places}{$name} // [] } }

sub writes_through ($self, $pointer) {
    return any { (($self->place($_->{result}))[0] // '') eq $pointer } $self->steps;
}

sub temporaries ($self) {
    return uniq grep { !$self->{places}{$_} } map { $_->{result} } grep { $_->{op} ne 'zero' }
        $self->steps;
}

sub masks ($self) {
    return uniq map { $_->{result} } grep { $_->{op} eq 'zero' } $self->steps;
}

# For Field/Folding.pm: gives a `narrow_op` to each sum and difference whose operands allow one.
# Products are narrow, and so is whatever lies behind the pointers that `narrow` lists.
sub using_narrow_ops ($self) {
    my %is_narrow = map { $_ => $self->is_narrow($self->{places}{$_}[0]) } keys %{ $self->{places} };
    for my $step ($self->steps) {
        my ($op, @narrow) = ($step->{op}, @is_narrow{ @{ $step->{operands} } });
        $step->{narrow_op} = "${op}_narrow" if $narrow[1] && ($op eq 'sub' || $op eq 'add' && $narrow[0]);
        $is_narrow{ $step->{result} } = $op eq 'mul' || $op eq 'sqr';
    }
    for my $name (keys %{ $self->{places} }) {
        croak "$self->{name} leaves $name too wide" if !$is_narrow{$name} && $self->is_narrow($self->{places}{$name}[0]);
    }
    return $self;
}

sub is_narrow ($self, $pointer) { return scalar grep { $_ eq $pointer } @{ $self->{narrow} // [] } }

# The field kernel that does a step, and its operands. `scale` has its one constant factor built in.
sub call_for ($self, $step) {
    my ($op, @operands) = ($step->{narrow_op} // $step->{op}, @{ $step->{operands} });
    return $op eq 'mul' && $operands[1] =~ /^\d+$/ ? (scale => $operands[0]) : ($op, @operands);
}

# Whether the value that `name` holds just before step `index` is used by it or after it.
sub is_live ($self, $name, $index) {
    my @steps = $self->steps;
    for my $step (@steps[$index .. $#steps]) {
        return 1 if any { $_ eq $name } @{ $step->{operands} };
        return 0 if $step->{result} eq $name;
    }
    return exists $self->{places}{$name};
}

1;
