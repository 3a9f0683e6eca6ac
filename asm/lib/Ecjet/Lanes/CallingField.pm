# A Field whose products are calls to the product kernels. A point formula with its products
# inline overflows the processor's cache of decoded instructions, and runs at half the speed.
#
# Each call is still checked with its own operands' bounds, by generating its product once more
# into a program that is thrown away.
package Ecjet::Lanes::CallingField;
use v5.36;
use parent 'Ecjet::Lanes::Field';
use Carp qw(croak);
use Ecjet::Lanes::Program;

# `prefix` starts the kernels' symbols.
sub new ($class, $p, $program, $prefix) {
    my $self = $class->SUPER::new($p, $program);
    @$self{qw(prefix scans)} = ($prefix, []);
    return $self;
}

# Has each of the next plain products run one of the lane_scans at these addresses.
sub scan_meanwhile ($self, @addresses) {
    push @{ $self->{scans} }, @addresses;
    return;
}

sub _address_of ($self, $x) {
    return $self->{addresses}{"@{ $x->{pairs} }"} //= do {
        my @addresses = $self->{program}->scratch($self->{pairs});
        $self->{program}->store($addresses[$_], $x->{pairs}[$_]) for keys @addresses;
        $addresses[0];
    };
}

sub load ($self, @where) {
    my $x = $self->SUPER::load(@where);
    $self->{addresses}{"@{ $x->{pairs} }"} = $x->{pairs}[0]{home};
    return $x;
}

sub _bounds_of ($self, @terms) {
    my $rehearsal = Ecjet::Lanes::Field->new($self->{p}, Ecjet::Lanes::Program->new('rehearsal'));
    my %stand_in = map { $_ => $rehearsal->load('%rax', 0, $_->{bounds}) } map { @$_[1, 2] } @terms;
    return $rehearsal->sum_of_products(map { [$_->[0], @stand_in{ @$_[1, 2] }] } @terms)->{bounds};
}

sub sum_of_products ($self, @terms) {
    my $shape  = join ' ', map { $_->[0] . ($_->[1] == $_->[2] ? 's' : 'm') } @terms;
    my $kernel = { '1m' => 'mul', '1s' => 'sqr', '1m -1m' => 'mul_sub' }->{$shape}
        // croak 'no kernel has this sum of products';
    my @arguments = map { $self->_address_of($_) } map { @$_[1, 2] } @terms;
    pop @arguments if $kernel eq 'sqr';
    if ($kernel eq 'mul' && @{ $self->{scans} }) {
        $kernel = 'mul_and_scan';
        push @arguments, shift @{ $self->{scans} };
    }
    my @addresses = $self->{program}->scratch($self->{pairs});
    $self->{program}->call("$self->{prefix}$kernel", $addresses[0], @arguments);
    my @pairs = map { $self->{program}->memory($_) } @addresses;
    $self->{addresses}{"@pairs"} = $addresses[0];
    return $self->element(\@pairs, $self->_bounds_of(@terms));
}

1;
