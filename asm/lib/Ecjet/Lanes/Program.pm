# A straight-line AVX2 program over values that are each assigned once. It drops what no store
# needs, orders the rest, assigns registers and spills to an aligned stack area.
#
# Instructions that are added inside `in_order` keep their order. Any other follows its inputs as
# soon as their latency has passed, or if it depends on none of those, waits for its first use. So
# the shuffles between two products overlap the end of the first.
package Ecjet::Lanes::Program;
use v5.36;
use Carp           qw(croak);
use List::Util     qw(all first max reduce uniq);
use Ecjet::Emitter qw(emit reserve);

my $REGISTERS = 16;
my $NEVER     = 1e9;
my $SCRATCH   = qr/^scratch(\d+)_(\d+)\(stack\)$/;
my @ARGUMENTS = qw(%rdi %rsi %rdx %rcx %r8);

# Of the slow shuffles, in instructions issued meanwhile.
my %LATENCY = (vpermq => 10, vperm2i128 => 10);

my %COMMUTES      = map { $_ => 1 } qw(vpaddd vpaddq vpand vpor vpxor vpmuldq vpmuludq vpmulld);
my %REGISTER_ONLY = map { $_ => 1 } qw(vpsllq vpsrlq vpsrad);

# `base` is the register that points into the stack area. A program with calls needs a saved one.
sub new ($class, $name, $base = '%rax') {
    my %empty = (nodes => [], memory => {}, constants => {}, clock => 0, areas => []);
    return bless { name => $name, base => $base, %empty }, $class;
}

sub _slot ($self, $number) { return 32 * $number - 128 . "($self->{base})" }

# The addresses of neighbouring vectors on the stack. They are placeholders until _assign_slots
# gives them a place, which others may use before the first mention of any and after the last.
sub scratch ($self, $count) {
    my $area = @{ $self->{areas} };
    push @{ $self->{areas} }, { size => $count };
    return map { "scratch${area}_$_(stack)" } 0 .. $count - 1;
}

# The 32 bytes at an address, as they are when the program starts or as a call left them.
sub memory ($self, $address) {
    return $self->{memory}{$address} //= { home => $address, inputs => [] };
}

# Takes a 64-bit value for each lane, or one for all.
sub constant ($self, @lanes) {
    my $data  = join ', ', map { sprintf '0x%x', $_ } @lanes == 1 ? (@lanes) x 4 : @lanes;
    my $count = keys %{ $self->{constants} };
    return $self->memory(($self->{constants}{$data} //= ".L$self->{name}_$count") . '(%rip)');
}

# Operands are values or literal text, in AT&T order and without the destination.
sub op ($self, $mnemonic, @operands) {
    my $node =
        { mnemonic => $mnemonic, operands => \@operands, inputs => [grep { ref } @operands] };
    my @placed = grep { defined $_->{place} } @{ $node->{inputs} };
    if ($self->{in_order}) {
        $node->{place} = max(++$self->{clock}, map { $_->{place} } @placed);
    } elsif (@placed) {
        $node->{place} = max map { $_->{place} + ($LATENCY{ $_->{mnemonic} } // 0) } @placed;
    }
    push @{ $self->{nodes} }, $node;
    $node->{number} = $#{ $self->{nodes} };
    return $node;
}

# An instruction that waits for its first use, because its result would only have to be spilled.
sub on_demand ($self, @instruction) {
    my $node = $self->op(@instruction);
    delete $node->{place};
    return $node;
}

sub in_order ($self, $generate) {
    local $self->{in_order} = 1;
    return $generate->();
}

# Call this after adding every instruction that reads the address.
sub store ($self, $address, $value, $low_half_only = 0) {
    my $node = $self->op($low_half_only ? (vextracti128 => '$0') : 'vmovdqu', $value);
    $node->{target} = $address;
    $node->{place} //= $self->{clock};
    return;
}

# Computes values ahead of all later calls, and otherwise as late as possible.
sub before_calls ($self, @values) {
    push @{ $self->{urgent} }, @values;
    return;
}

# Passes these addresses. Stores and calls keep their order if nothing else is added `in_order`.
sub call ($self, $symbol, @addresses) {
    my @lines = map { [lea => $addresses[$_], $ARGUMENTS[$_]] } keys @addresses;
    my $node  = $self->in_order(sub { $self->op('call') });
    $node->{inputs} = delete $self->{urgent} // [];
    $node->{call}   = [@lines, ['.hidden', $symbol], [call => $symbol]];
    return;
}

# The instructions to run, in order. A store waits for the readers of what it overwrites.
sub _schedule ($self) {
    my (%needed, %readers, %done, @order);
    for my $node (reverse @{ $self->{nodes} }) {
        next if !$node->{target} && !$node->{call} && !$needed{$node};
        $needed{$_} = 1 for $node, @{ $node->{inputs} };
        push @{ $readers{ $_->{home} } }, $node for grep { $_->{home} } @{ $node->{inputs} };
    }
    my @placed  = grep { $needed{$_} && defined $_->{place} } @{ $self->{nodes} };
    my $earlier = sub ($store) {
        grep { $_ != $store } @{ $readers{ $store->{target} // '' } // [] }
    };
    $_->{place} = max map { $_->{place} // 0 } $_, $earlier->($_) for @placed;
    my $visit = sub ($node) {
        return if $node->{home} || $done{$node}++;
        __SUB__->($_) for @{ $node->{inputs} }, $earlier->($node);
        push @order, $node;
    };
    $visit->($_) for sort { $a->{place} <=> $b->{place} || $a->{number} <=> $b->{number} } @placed;
    return @order;
}

sub _next_use ($value) { return $value->{uses}[0] // $NEVER }

sub _evict ($value) {
    $value->{spilled} = 1 if !$value->{home} && @{ $value->{uses} };
    delete $value->{register};
    return;
}

# A free register, or the one whose value is needed last: Belady, "A study of replacement
# algorithms for a virtual-storage computer" (1966).
sub _claim ($holders, $value, @pinned) {
    my %pinned   = map { $_ => 1 } @pinned;
    my $register = first { !$holders->[$_] } 0 .. $REGISTERS - 1;
    if (!defined $register) {
        $register = reduce { _next_use($holders->[$a]) >= _next_use($holders->[$b]) ? $a : $b }
            grep { !$pinned{ $holders->[$_] } } 0 .. $REGISTERS - 1;
        _evict($holders->[$register]);
    }
    $holders->[$register] = $value;
    return $value->{register} = $register;
}

# The index of the one operand that may stay in memory, after commuting to make use of it.
sub _memory_operand ($node) {
    my $operands = $node->{operands};
    return -1
        if $REGISTER_ONLY{ $node->{mnemonic} }
        || $node->{target}
        || grep { !ref && /\(/ } @$operands;
    if ($COMMUTES{ $node->{mnemonic} } && !defined $operands->[1]{register}) {
        my ($one, $other) = @$operands;
        @$operands = ($other, $one)
            if defined $one->{register} || _next_use($one) < _next_use($other);
    }
    my $index = max 0, $#$operands - 1;
    $index++ if !ref $operands->[$index];
    return (grep { ref && $_ == $operands->[$index] } @$operands) > 1 ? -1 : $index;
}

# Gives each instruction its lines. A value in place of text stands for its place in memory.
sub _assign_registers (@order) {
    my @holders;
    for my $time (keys @order) {
        push @{ $_->{uses} }, $time for uniq @{ $order[$time]{inputs} };
    }
    for my $time (keys @order) {
        my $node = $order[$time];
        if ($node->{call}) {
            shift @{ $_->{uses} } for uniq @{ $node->{inputs} };
            $_->{last_use} = $time for @{ $node->{inputs} };
            _evict($_) for grep { defined } splice @holders;
            $node->{lines} = $node->{call};
            next;
        }
        my @inputs = uniq @{ $node->{inputs} };
        shift @{ $_->{uses} } for @inputs;
        my $in_memory = _memory_operand($node);
        my @operands  = @{ $node->{operands} };
        for my $value (grep { ref } @operands[grep { $_ != $in_memory } keys @operands]) {
            next if defined $value->{register};
            push @{ $node->{lines} },
                [vmovdqu => $value, '%ymm' . _claim(\@holders, $value, @inputs)];
        }
        @operands = map { ref && defined $_->{register} ? "%ymm$_->{register}" : $_ } @operands;
        for my $value (grep { !@{ $_->{uses} } } @inputs) {
            $value->{last_use} = $time;
            undef $holders[delete $value->{register}] if defined $value->{register};
        }
        $node->{result} = $node->{target} // '%ymm' . _claim(\@holders, $node);
        push @{ $node->{lines} }, [$node->{mnemonic}, @operands, $node->{result}];
    }
    return;
}

# Notes when each scratch area is first and last mentioned.
sub _find_lifetimes ($self, @order) {
    for my $time (keys @order) {
        for my $operand (map { @$_ } @{ $order[$time]{lines} }) {
            my ($number) = (ref $operand ? $operand->{home} // '' : $operand) =~ $SCRATCH or next;
            $self->{areas}[$number]{first} //= $time;
            $self->{areas}[$number]{last} = $time;
        }
    }
    return;
}

# Takes the lowest `size` neighbouring slots that are free at `time`, and holds them through `last`.
sub _take_slots ($busy_until, $size, $time, $last) {
    my $is_free = sub ($slot) { ($busy_until->[$slot] // -1) < $time };
    my $start   = 0;
    $start++ while !all { $is_free->($start + $_) } 0 .. $size - 1;
    $busy_until->[$start + $_] = $last for 0 .. $size - 1;
    return $start;
}

# Places the scratch areas and the spills, and returns the number of slots. An area never shares a
# slot with another that the same call is given. A spill follows the instruction that makes its
# value, so it may replace what that instruction was the last to read.
sub _assign_slots ($self, @order) {
    my (@busy_until, %starting);
    $self->_find_lifetimes(@order);
    push @{ $starting{ $_->{first} } }, $_ for grep { defined $_->{first} } @{ $self->{areas} };
    for my $time (keys @order) {
        my $node = $order[$time];
        $_->{slot} = _take_slots(\@busy_until, $_->{size}, $time, $_->{last})
            for @{ $starting{$time} // [] };
        next if !$node->{spilled};
        $node->{home} = $self->_slot(_take_slots(\@busy_until, 1, $time + 1, $node->{last_use}));
        push @{ $node->{lines} }, [vmovdqu => $node->{result}, $node->{home}];
    }
    return scalar @busy_until;
}

sub _text_of ($self, $operand) {
    my $text = ref $operand ? $operand->{home} : $operand;
    my ($number, $offset) = $text =~ $SCRATCH or return $text;
    return $self->_slot($self->{areas}[$number]{slot} + $offset);
}

sub _just_run ($body) { return $body->() }

# Emits a function that runs the program. `around` is given the code that emits the program, and
# may use any register but the base. It must reserve those that need saving.
sub function ($self, $around = \&_just_run) {
    my @order = $self->_schedule or croak "$self->{name} stores nothing";
    _assign_registers(@order);
    my $slots = $self->_assign_slots(@order);
    Ecjet::Emitter::function $self->{name}, 32 * $slots + 32, sub {
        emit lea => 128 + 31 . '(%rsp)', reserve($self->{base});
        emit and => '$-32', $self->{base};
        $around->(sub {
            emit map { $self->_text_of($_) } @$_ for map { @{ $_->{lines} } } @order;
        });
        emit $_ for '.pushsection .rodata', '.p2align 5';
        emit "$self->{constants}{$_}: .quad $_" for sort keys %{ $self->{constants} };
        emit '.popsection';
    };
    return;
}

1;
