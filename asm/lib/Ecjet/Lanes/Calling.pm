# Emits a kernel that calls the product kernels, and so keeps its arguments in saved registers.
package Ecjet::Lanes::Calling;
use v5.36;
use Ecjet::Emitter qw(emit reserve);
use Ecjet::Lanes::CallingField;
use Ecjet::Lanes::Formula;
use Ecjet::Lanes::Program;

my ($FIRST, $SECOND, $THIRD) = qw(%rbp %r12 %r13);
my @ENTRY_POINTERS = qw(%r8 %r9 %r10 %r11);

sub argument_registers () { return ($FIRST, $SECOND, $THIRD) }

# These hold the points of a lane_addends until the first call.
sub entry_pointers () { return @ENTRY_POINTERS }

# A recipe has the code that builds the program and may return what surrounds it, the number of
# arguments, and whether the second is a lane_addends.
sub kernel ($prefix, $name, $p, $recipe) {
    my ($build, $count, $has_addends) = @$recipe;
    my $program = Ecjet::Lanes::Program->new("$prefix$name", '%rbx');
    my $field   = Ecjet::Lanes::CallingField->new($p, $program, $prefix);
    my $around  = $build->($field, Ecjet::Lanes::Formula->new($field));
    $program->function(sub ($body) {
        emit
            mov => (qw(%rdi %rsi %rdx))[$_],
            reserve(($FIRST, $SECOND, $THIRD)[$_])
            for 0 .. $count - 1;
        emit mov => 8 * $_ . "($SECOND)", $ENTRY_POINTERS[$_] for $has_addends ? 0 .. 3 : ();
        $around ? $around->($body) : $body->();
    });
    return;
}

1;
