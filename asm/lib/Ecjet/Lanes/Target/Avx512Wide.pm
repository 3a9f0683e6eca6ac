# AVX-512 on whole registers: eight lanes, for kernels that treat all of them alike.
package Ecjet::Lanes::Target::Avx512Wide;
use v5.36;
use parent 'Ecjet::Lanes::Target::Avx512';
use Carp qw(croak);

# At this width Intel's cores have two vector ports. One multiplies and shifts, and one shuffles.
sub new ($class) {
    return $class->SUPER::new(groups => 2, ports => { any => 2, multiplier => 1, shuffler => 1 });
}

sub register ($self, $number) { return "%zmm$number" }

sub blend   ($self, @) { croak 'a wide kernel must treat its lanes alike' }
sub permute ($self, @) { return $self->blend }

1;
