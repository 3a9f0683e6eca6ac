# Reads a lane_addends: a table's entry for each lane, and then vectors of masks. Four lanes have a
# pointer each to their entries. A wide vector's entries are there themselves, side by side.
package Ecjet::Lanes::Addends;
use v5.36;
use Ecjet::Contract qw(pointer);
use Ecjet::Emitter  qw(emit);

# These hold the pointers until the first call.
my @POINTERS = qw(%r8 %r9 %r10 %r11);

# For a contract, where an entry has so many words.
sub argument ($set, $words, $masks) {
    my $vector = $set->layout->{target}{bytes};
    return pointer(addends => ($words + $masks) * $vector, 'read') if $set->is_wide;
    return pointer(addends => (1 + $masks) * $vector, 'read',
        map { 8 * $_ => pointer("entry$_", 8 * $words, 'read') } keys @POINTERS);
}

# Returns the vectors of the entries' words, a function from a mask's number to its vector, and any
# code to surround the program. The caller must use the words, or have them computed, before a call.
sub take ($field, $addends, $words) {
    my ($program, $target) = @$field{qw(program target)};
    my $vector = sub ($number) { $program->memory($field->vector_at($addends, $number)) };
    return ([map { $vector->($_) } 0 .. $words - 1], sub ($mask) { $vector->($words + $mask) }) if $target->is_wide;
    my $around = sub ($body) {
        emit mov => 8 * $_ . "($addends)", $POINTERS[$_] for keys @POINTERS;
        $body->();
    };
    return ([$target->gather_words($program, $words, @POINTERS)], sub ($mask) { $vector->(1 + $mask) }, $around);
}

1;
