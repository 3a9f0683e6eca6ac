# The lane kernels of one prime on one back end: a representation on a target.
package Ecjet::Lanes::KernelSet;
use v5.36;
use Carp           qw(croak);
use Ecjet::Contract qw(pointer);
use Ecjet::Emitter qw(emit reserve);
use Ecjet::Lanes::Formula;
use Ecjet::Lanes::Paired29;
use Ecjet::Lanes::ProductCalls;
use Ecjet::Lanes::Program;
use Ecjet::Lanes::Radix52;
use Ecjet::Lanes::Target::Avx2;
use Ecjet::Lanes::Target::Avx512;

my %BACKENDS = (
    avx2 => [qw(Ecjet::Lanes::Paired29 Ecjet::Lanes::Target::Avx2)],
    ifma => [qw(Ecjet::Lanes::Radix52 Ecjet::Lanes::Target::Avx512)],
);
my @ARGUMENTS       = qw(%rdi %rsi %rdx %rcx %r8);
my @SAVED_ARGUMENTS = qw(%rbp %r12 %r13);

# Return addresses, saved registers and padding, of a kernel and of the product that it calls.
my $LINKAGE_BYTES = 80;

sub new ($class, $id, $backend, $p) {
    my ($representation, $target) = @{ $BACKENDS{$backend} // croak "no back end is named $backend" };
    my $self = bless { prefix => "ecjet_${id}_${backend}_", target => $target->new }, $class;
    $self->{layout} = $representation->new($p, Ecjet::Lanes::Program->new('', $self->{target}));
    return $self;
}

# A Field that answers questions about the representation, and emits nothing.
sub layout ($self) { return $self->{layout} }

# A contract's pointer to so many elements.
sub elements ($self, $name, $count, $access) {
    return pointer($name, $count * $self->{layout}->bytes, $access);
}

# The most stack that a product may take, and that any kernel may with the product that it calls.
# Callers wipe the latter.
sub _product_stack ($self) { return 4 * $self->{layout}->bytes }
sub stack_bytes    ($self) { return 14 * $self->{layout}->bytes + $LINKAGE_BYTES }

sub _check_stack ($self, $name, $frame, $recipe) {
    my $depth = $frame + $LINKAGE_BYTES + ($recipe->{calls} ? $self->_product_stack : 0);
    croak "$name takes too much stack"
        if $depth > $self->stack_bytes || $recipe->{is_called} && $frame > $self->_product_stack;
    return;
}

# The bounds that a kernel's loads assumed or its stores kept, by argument and element.
sub _named_bounds ($noted, $arguments, @registers) {
    my %named = map { $arguments->[$_]{name} => $noted->{ $registers[$_] } }
        grep { $noted->{ $registers[$_] } } keys @$arguments;
    return \%named;
}

# Emits a kernel. A recipe has a contract's `computes` and `arguments`, and `build`. That is given
# a Field, a Formula on it, and the arguments' registers. It may return code to surround the
# program. With `calls`, products are calls, so the arguments move to saved registers. A kernel
# that they call has `is_called`.
sub kernel ($self, $name, %recipe) {
    my ($prefix, $layout, $arguments) = (@$self{qw(prefix layout)}, $recipe{arguments});
    my @registers = ($recipe{calls} ? @SAVED_ARGUMENTS : @ARGUMENTS)[keys @$arguments];
    my $program =
        Ecjet::Lanes::Program->new("$prefix$name", $self->{target}, $recipe{calls} ? '%rbx' : ());
    my $field = ref($layout)->new($layout->{p}, $program,
        $recipe{calls} ? Ecjet::Lanes::ProductCalls->new($program, $prefix) : ());
    my $around   = $recipe{build}->($field, Ecjet::Lanes::Formula->new($field), @registers);
    my %contract = (%recipe{qw(computes arguments)},
        map { $_ => _named_bounds($field->{$_} // {}, $arguments, @registers) } qw(before after));
    my $frame = $program->function(\%contract, sub ($body) {
        emit mov => $ARGUMENTS[$_], reserve($registers[$_]) for $recipe{calls} ? keys @registers : ();
        $around ? $around->($body) : $body->();
    });
    $self->_check_stack($name, $frame, \%recipe);
    return;
}

sub wiping_kernel ($self) {
    Ecjet::Emitter::function "$self->{prefix}wipe_registers", 0,
        sub { $self->{target}->wipe_registers },
        { computes => 'Clears every vector and mask register.', arguments => [] };
    return;
}

1;
