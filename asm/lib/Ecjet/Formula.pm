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

# The field kernel that does a step, and its operands. `scale` has its one constant factor built in.
sub call_for ($self, $step) {
    my ($op, @operands) = ($step->{op}, @{ $step->{operands} });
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
