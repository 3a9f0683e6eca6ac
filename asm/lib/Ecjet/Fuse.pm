# Expands a formula into one assembly function, with every field operation inline. A result stays
# in its registers for the next step where that step can use them, and is stored only if something
# else reads it.
package Ecjet::Fuse;
use v5.36;
use List::Util      qw(any max);
use Ecjet::Contract qw(pointer public secret);
use Ecjet::Emitter  qw(emit label function in_register copy_of release reserve);

my @ARGUMENTS = qw(%rdi %rsi %rdx %rcx);
my %METHOD    = (mul => 'multiply', sqr => 'square', add => 'add', sub => 'subtract',
    half => 'half', copy => 'load', select => 'choose', zero => 'is_zero',
    add_narrow => 'add_narrow', sub_narrow => 'subtract_narrow');

sub _takes_registers ($step, $name) {
    return $step && $step->{op} !~ /^(?:mul|sqr|zero)$/ && any { $_ eq $name } @{ $step->{operands} };
}

# A product leaves registers for two pointers. With three, or in a wide field, the result's waits
# on the stack.
sub _parked_pointer ($formula, $field) {
    my @pointers = $formula->pointers;
    return $pointers[0] if $field->is_wide;
    return @pointers > 2 && (any { $_->{op} eq 'mul' } $formula->steps) ? $pointers[0] : ();
}

# Stack offsets of the words and temporaries, and the frame's size.
sub _lay_out_frame ($formula, $field) {
    my ($size, %offset) = ($field->scratch_bytes);
    for my $word ($formula->words, $formula->repeat, $formula->masks,
        _parked_pointer($formula, $field))
    {
        $offset{$word} = $size;
        $size += 8;
    }
    for my $temporary ($formula->temporaries) {
        $offset{$temporary} = $size;
        $size += 8 * $field->size;
    }
    return (\%offset, $size);
}

# Moves words to the stack, and pointers out of the multiplier's registers. Returns the pointers'.
sub _receive_arguments ($formula, $field, $offset) {
    my @incoming = @ARGUMENTS;
    my %pointer  = map { $_ => shift @incoming } $formula->pointers;
    emit mov => shift @incoming, "$offset->{$_}(%rsp)" for $formula->words, $formula->repeat;
    emit mov => delete $pointer{$_}, "$offset->{$_}(%rsp)" for _parked_pointer($formula, $field);
    my %fixed = map { $_ => 1 } reserve($field->fixed_registers);
    reserve(grep { !$fixed{$_} } values %pointer);
    $pointer{$_} = copy_of($pointer{$_}) for grep { $fixed{ $pointer{$_} } } sort keys %pointer;
    return \%pointer;
}

sub _emit_steps ($formula, $field, $offset, $pointer) {
    my $home = sub ($name) {
        return $field->integer($name) if $name =~ /^\d+$/;
        my ($record, $index) = $formula->place($name);
        $pointer->{$record} //= in_register("$offset->{$record}(%rsp)") if $record;
        my ($base, $start) =
            $record ? ($pointer->{$record}, 8 * $field->size * $index) : ('%rsp', $offset->{$name});
        return [map { $start + 8 * $_ . "($base)" } 0 .. $field->size - 1];
    };
    my @steps = $formula->steps;
    my %held;
    for my $i (keys @steps) {
        my ($step, $next) = @steps[$i, $i + 1];
        my ($name, $method) = ($step->{result}, $METHOD{ $step->{narrow_op} // $step->{op} });
        emit "/* $step->{text} */";
        my $result = $field->$method(
            (map { "$offset->{$_}(%rsp)" } $step->{mask} // ()),
            map { $held{$_} // $home->($_) } @{ $step->{operands} }
        );
        %held = ();
        if ($step->{op} eq 'zero') {
            emit mov => $result, "$offset->{$name}(%rsp)";
            release($result);
            next;
        }
        $held{$name} = $result if _takes_registers($next, $name);
        if (!%held || ($next->{result} ne $name && $formula->is_live($name, $i + 2))) {
            my $place = $home->($name);
            emit mov => $result->[$_], $place->[$_] for keys @$result;
        }
        release(@$result) if !%held;
    }
    return;
}

# A record is as long as the last element that the formula names, and is read if any step uses an
# element before setting it.
sub _record_contract ($formula, $field, $record) {
    my ($elements, $is_read, %is_set) = (0);
    my $is_inside = sub ($name) { (($formula->place($name))[0] // '') eq $record };
    for my $step ($formula->steps) {
        my @operands = grep { $is_inside->($_) } @{ $step->{operands} };
        my @results  = grep { $is_inside->($_) } $step->{result};
        $is_read ||= any { !$is_set{$_} } @operands;
        $is_set{$_} = 1 for @results;
        $elements = max $elements, map { 1 + ($formula->place($_))[1] } @operands, @results;
    }
    my $access = !%is_set ? 'read' : $is_read ? 'update' : 'write';
    return pointer($record, 8 * $field->size * $elements, $access);
}

sub _contract ($formula, $field) {
    my @records = map { _record_contract($formula, $field, $_) } $formula->pointers;
    my $limit   = sub ($name) { $formula->is_narrow($name) ? $field->narrow_limit : $field->limit };
    my $reduced = sub ($except) {
        return { map { $_->{name} => { below => $limit->($_->{name}) } } grep { $_->{access} ne $except } @records };
    };
    my $steps = join '; ', map { $_->{text} } $formula->steps;
    return {
        computes => 'With modulus ' . $field->prime->as_hex . ', ' . $field->form
            . join('', map { ", repeated `$_` > 0 times" } $formula->repeat) . ": $steps.",
        arguments =>
            [@records, (map { secret($_) } $formula->words), map { public($_) } $formula->repeat],
        before => $reduced->('write'),
        after  => $reduced->('read'),
    };
}

sub fuse ($symbol, $formula, $field) {
    my ($offset, $frame) = _lay_out_frame($formula, $field);
    function $symbol, $frame, sub {
        my $pointer = _receive_arguments($formula, $field, $offset);
        label ".L${symbol}_again" if $formula->repeat;
        _emit_steps($formula, $field, $offset, $pointer);
        for my $counter ($formula->repeat) {
            emit decq => "$offset->{$counter}(%rsp)";
            emit jnz  => ".L${symbol}_again";
        }
    }, _contract($formula, $field);
    return;
}

1;
