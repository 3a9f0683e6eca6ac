# Emits arithmetic modulo 2^255 - c on plain integers of four limbs, with Field.pm's conventions.
# Any value below 2^256 is an element, so there are no bounds to keep: what passes 2^256 is folded
# back as that many times 2 c. Crandall, US patent 5,159,632 (1992, expired).
package Ecjet::Field::Folding;
use v5.36;
use parent 'Ecjet::Field';
use Ecjet::Emitter qw(emit chain constant release take);
use Ecjet::Number  qw(power_of_two);

# `multiplier` is the subclass of Field.pm whose products this uses.
sub new ($class, $modulus, $multiplier) {
    my $self = $class->of_size(4);
    @$self{qw(p fold multiplier)} = ($modulus, 2 * (power_of_two(255) - $modulus), $multiplier->of_size(4));
    return $self;
}

sub fixed_registers ($self)             { return $self->{multiplier}->fixed_registers }
sub add_row         ($self, @arguments) { return $self->{multiplier}->add_row(@arguments) }
sub add_diagonal    ($self, @arguments) { return $self->{multiplier}->add_diagonal(@arguments) }

sub form  ($self) { return 'as plain integers' }
sub limit ($self) { return '2^256' }

# A register with 2 c if CF is set, and zero otherwise.
sub _folded_carry ($self) {
    my $register = take();
    emit sbb => $register,         $register;
    emit and => "\$$self->{fold}", $register;
    return $register;
}

# Adds or subtracts a short `excess`. If that wraps around, the value is left within the excess of
# the wrap, so the second fold touches only the lowest limb.
sub _absorb ($self, $op, $value, $excess) {
    chain($op => [$excess, ('$0') x $#$value], $value);
    release($excess);
    my $again = $self->_folded_carry;
    emit $op, $again, $value->[0];
    release($again);
    return $value;
}

sub _add_or_subtract ($self, $op, $x, $y) {
    my $value = $self->load($x);
    chain($op => $y, $value);
    release(@$y) if $y->[0] ne $value->[0];
    return $self->_absorb($op, $value, $self->_folded_carry);
}

sub add ($self, $x, $y) { return $self->_add_or_subtract(add => $y->[0] =~ /^%/ ? ($y, $x) : ($x, $y)) }
sub subtract ($self, $x, $y) { return $self->_add_or_subtract(sub => $x, $y) }

# Takes eight limbs, or five of which the last is below 2^32.
sub reduce ($self, @wide) {
    my @high = splice @wide, $self->{size};
    my ($top) = @high;
    if (@high > 1) {
        @wide = @{ $self->add_row(\@wide, "\$$self->{fold}", \@high) };
        $top  = pop @wide;
        release(@high);
    }
    emit imul => "\$$self->{fold}", $top, $top;
    return $self->_absorb(add => \@wide, $top);
}

# A small integer is one limb long, which suits only a product's second factor.
sub integer ($self, $number) { return $number == 0 ? $self->zero : [constant($number)] }

1;
