# Runs scalar x86-64 code on expressions instead of numbers. Equal expressions get one number, so
# two runs that leave the same number computed the same function of their inputs, whichever
# registers and stack slots they used. Distinct pointers are taken not to overlap.
package Ecjet::Test::Symbolic;
use v5.36;
use Carp     qw(croak);
use Exporter qw(import);

our @EXPORT_OK = qw(term parts_of constant);

my (%number_of, @parts_of);

sub term     (@parts) { return $number_of{"@parts"} //= push(@parts_of, \@parts) - 1 }
sub parts_of ($term)  { return @{ $parts_of[$term] } }

sub constant ($value) { return term(constant => sprintf '%x', 0 + $value) }

sub _commuting ($name, $x, $y, @rest) {
    return term($name, ($x < $y ? ($x, $y) : ($y, $x)), @rest);
}

my ($ZERO, $ONE) = map { constant($_) } 0, 1;

# The registers hold these expressions, and all else is unknown.
sub new ($class, %registers) {
    return bless { %registers, memory => {}, depth => 0 }, $class;
}

# The word at an offset from a pointer, as a reference.
sub word ($self, $pointer, $offset) {
    return \($self->{memory}{"$pointer $offset"} //= term(initial => $pointer, $offset));
}

sub _place ($self, $operand) {
    my ($offset, $base) = $operand =~ /^(-?\d+)\((%\w+)\)$/
        or return \($self->{$operand} //= term(initial => $operand));
    return $self->word(stack => $offset - $self->{depth}) if $base eq '%rsp';
    return $self->word($self->get($base), $offset);
}

sub _whole ($register) { return $register =~ s/^%e/%r/r =~ s/(\d)d$/$1/r }

sub get ($self, $operand) {
    return constant(substr $operand, 1) if $operand =~ /^\$/;
    if (my ($digits) = $operand =~ /^\.Lconstant_(\w+)/) { return term(constant => $digits) }
    my $whole = _whole($operand);
    return $whole eq $operand ? ${ $self->_place($operand) } : term(low_half => $self->get($whole));
}

sub _set ($self, $operand, $value) {
    ${ $self->_place(_whole($operand)) } = $value;
    return;
}

# Sets these flags as an operation with this result does.
sub _flag ($self, $result, @flags) {
    $self->{$_} = term($_, $result) for @flags;
    return $result;
}

sub _add ($self, $source, $target, $carry, @flags) {
    my $sum = _commuting(sum => $self->get($source), $self->get($target), $carry);
    return $self->_set($target, $self->_flag($sum, @flags));
}

sub _difference ($self, $source, $target, $borrow) {
    my @operands = $source eq $target ? ($ZERO, $ZERO) : map { $self->get($_) } $target, $source;
    return $self->_flag(term(difference => @operands, $borrow), qw(CF OF ZF));
}

sub _subtract ($self, $source, $target, $borrow) {
    return $self->_set($target, $self->_difference($source, $target, $borrow));
}

sub _multiply ($self, $x, $y, $low, $high) {
    my $product = _commuting(product => $self->get($x), $self->get($y));
    $self->_set($low,  term(low  => $product));
    $self->_set($high, term(high => $product));
    return $product;
}

# An instruction that no other needs to be compared with.
sub _opaque ($name) {
    return sub ($self, @operands) {
        my $result = term($name, map { $self->get($_) } @operands);
        $self->_set($operands[-1], $self->_flag($result, qw(CF OF ZF)));
    };
}

sub _conditional ($flag, $moves_if_set) {
    return sub ($self, $source, $target) {
        my @choices =
            map { $self->get($_) } $moves_if_set ? ($source, $target) : ($target, $source);
        $self->_set($target, term(choice => $self->get($flag), @choices));
    };
}

my %MEANING = (
    (map { $_ => _opaque($_) } qw(and or btr shl shr neg imul decq)),
    (
        map {
            $_ => sub (@) { }
        } qw(label endbr64 nop)
    ),
    mov  => sub ($self, $from, $to) { $self->_set($to, $self->get($from)) },
    add  => sub ($self, @operands) { $self->_add(@operands, $ZERO,            qw(CF OF ZF)) },
    adc  => sub ($self, @operands) { $self->_add(@operands, $self->get('CF'), qw(CF OF ZF)) },
    adcx => sub ($self, @operands) { $self->_add(@operands, $self->get('CF'), 'CF') },
    adox => sub ($self, @operands) { $self->_add(@operands, $self->get('OF'), 'OF') },
    sub  => sub ($self, @operands) { $self->_subtract(@operands, $ZERO) },
    sbb  => sub ($self, @operands) { $self->_subtract(@operands, $self->get('CF')) },
    (
        map {
            $_ => sub ($self, @operands) { $self->_difference(@operands, $ZERO) }
        } qw(cmp cmpq)
    ),
    mulx => sub ($self, $x, @halves) { $self->_multiply($x, '%rdx', @halves) },
    mulq =>
        sub ($self, $x) { $self->_flag($self->_multiply($x, qw(%rax %rax %rdx)), qw(CF OF ZF)) },
    xor => sub ($self, $x, $y) {
        $x eq $y or croak 'xor is known only as a way to clear a register';
        @$self{ _whole($x), qw(CF OF ZF) } = ($ZERO, $ZERO, $ZERO, $ONE);
    },
    cmovc  => _conditional(CF => 1),
    cmovz  => _conditional(ZF => 1),
    cmovnz => _conditional(ZF => 0),
    push   => sub ($self, $x) { $self->{depth} += 8; $self->_set('0(%rsp)', $self->get($x)) },
    pop    => sub ($self, $x) { $self->_set($x, $self->get('0(%rsp)')); $self->{depth} -= 8 },

    # The mutation check's macros.
    force_carry    => sub ($self, $bit) { $self->{CF} = constant($bit) },
    force_overflow => sub ($self, $bit) { $self->{OF} = constant($bit) },
);

sub step ($self, $mnemonic, @operands) {
    if (@operands == 2 && $operands[1] eq '%rsp') {
        $self->{depth} += { sub => 1, add => -1 }->{$mnemonic} * substr $operands[0], 1;
        return;
    }
    ($MEANING{$mnemonic} // croak "unknown instruction $mnemonic")->($self, @operands);
    return;
}

# Runs a function of Assembly.pm. Its loop, if it has one, turns twice.
sub run ($self, $body) {
    my ($next, $has_jumped, $loop) = (0);
    while ((my $mnemonic = $body->[$next]{mnemonic}) ne 'ret') {
        $loop = $next if $mnemonic eq 'label';
        if    ($mnemonic ne 'jnz') { $self->step($mnemonic, @{ $body->[$next]{operands} }) }
        elsif (!$has_jumped++)     { $next = $loop }
        $next++;
    }
    return $self;
}

1;
