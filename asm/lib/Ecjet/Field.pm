# Emits arithmetic modulo an odd p of up to four limbs, in Montgomery form.
#
# An element is a list of operands, lowest limb first: memory, immediates or registers. Inputs are
# below p. An operation takes over the registers among its inputs and returns its result, below p,
# in registers. A subclass supplies the multiplier instructions:
#
#     add_row($sum, $factor, $limbs)  sum + factor * limbs, one limb longer; sum may be empty
#     product($factor, $limb)         the low and high limbs
#     add_diagonal($triangle, $a)     2^65 triangle + the squares of a's limbs
package Ecjet::Field;
use v5.36;
use Carp       qw(croak);
use List::Util qw(all);
use Ecjet::Emitter qw(emit chain constant copy_of in_register low_half release take zeroed);
use Ecjet::Number  qw(bit_length limbs limb_count power_of_two neg_inverse);

sub new ($class, $p) {
    my $size = limb_count($p);
    croak 'a product of more than four limbs does not fit the registers' if $size > 4;
    return bless {
        size        => $size,
        p           => [limbs($p, $size)],
        one         => [limbs(power_of_two(64 * $size) % $p, $size)],
        neg_inverse => neg_inverse($p),
        above_low   => [limbs(($p + 1) >> 64, $size - 1)],
    }, $class;
}

sub size ($self) { return $self->{size} }
sub zero ($self) { return [('$0') x $self->{size}] }
sub one  ($self) { return [map { constant($_, 0) } @{ $self->{one} }] }

sub load ($self, $element) {
    return [map { in_register($_) } @$element];
}

# Reduces a value below 2p whose top bit is in CF. `top` is a register that holds zero.
sub _reduce_once ($self, $value, $top) {
    emit adc => '$0', $top;
    my @kept = map { copy_of($_) } @$value;
    chain(sub => [(map { constant($_) } @{ $self->{p} }), '$0'], [@$value, $top]);
    emit cmovc => $kept[$_], $value->[$_] for keys @kept;
    release(@kept, $top);
    return $value;
}

# Adds p where `mask` is all ones, leaving the carry in CF.
sub _add_masked_p ($self, $value, $mask) {
    my %masked = (0 => '$0', ffffffffffffffff => $mask);
    for my $limb (@{ $self->{p} }) {
        next if $masked{ $limb->to_hex };
        my $register = $masked{ $limb->to_hex } = take();
        if ($limb == 0xffffffff) {
            emit mov => low_half($mask), low_half($register);
        } else {
            emit mov => constant($limb), $register;
            emit and => $mask,           $register;
        }
    }
    chain(add => [map { $masked{ $_->to_hex } } @{ $self->{p} }], $value);
    release(values %masked);
    return;
}

sub add ($self, $x, $y) {
    ($x, $y) = ($y, $x) if $y->[0] =~ /^%/;
    my $sum = $self->load($x);
    my $top = zeroed();
    chain(add => $y, $sum);
    release(@$y) if $y->[0] ne $sum->[0];
    return $self->_reduce_once($sum, $top);
}

sub subtract ($self, $x, $y) {
    my $difference = $self->load($x);
    my $mask       = zeroed();
    chain(sub => [@$y, '$0'], [@$difference, $mask]);
    release(@$y) if $y->[0] ne $difference->[0];
    $self->_add_masked_p($difference, $mask);
    return $difference;
}

sub half ($self, $x) {
    my $value = $self->load($x);
    my $top   = zeroed();
    my $mask  = copy_of($value->[0]);
    emit and => '$1', $mask;
    emit neg => $mask;
    $self->_add_masked_p($value, $mask);
    emit adc => '$0', $top;

    # Two plain shifts and a sum: SHRD is slow on AMD processors.
    for my $i (keys @$value) {
        my $above = copy_of($value->[$i + 1] // $top);
        emit shl => '$63', $above;
        emit shr => '$1',  $value->[$i];
        emit or  => $above, $value->[$i];
        release($above);
    }
    release($top);
    return $value;
}

# `mask` is in memory.
sub choose ($self, $mask, $if_set, $if_clear) {
    my ($base, $other, $move) =
        $if_set->[0] =~ /^%/ ? ($if_set, $if_clear, 'cmovz') : ($if_clear, $if_set, 'cmovnz');
    my $result = $self->load($base);
    emit cmpq => '$0', $mask;
    emit $move, $other->[$_], $result->[$_] for keys @$result;
    return $result;
}

# Returns a register that is all ones if every element is zero, and zero otherwise.
sub is_zero ($self, @elements) {
    my ($first, @rest) = map { @$_ } @elements;
    my $any = in_register($first);
    emit or  => $_,   $any for @rest;
    emit cmp => '$1', $any;
    emit sbb => $any, $any;
    return $any;
}

# The limbs of factor * limb, by shifts where the limb is a power of two. Its last use frees the
# factor's register.
sub _constant_product ($self, $factor, $limb, $is_last_use) {
    my $shift = bit_length($limb) - 1;
    if ($shift == 0 || $limb != power_of_two($shift)) {
        my @product = $self->product($factor, constant($limb, 0));
        release($factor) if $is_last_use;
        return @product;
    }
    my ($low, $high) = (copy_of($factor), $is_last_use ? $factor : copy_of($factor));
    emit shl => "\$$shift",           $low;
    emit shr => '$' . (64 - $shift), $high;
    return ($low, $high);
}

# Whether no two neighbouring limbs are set, and the top one is: then their products with a factor
# do not overlap, and one carry chain adds them all.
sub _is_sparse (@limbs) {
    return @limbs && $limbs[-1] != 0 && all { $limbs[$_] == 0 || $limbs[$_ - 1] == 0 } 1 .. $#limbs;
}

# One step of Montgomery reduction: (window + m p) / 2^64 for the m that makes it exact. Since
# m < 2^64, the result fits as many limbs as the window.
#
# For a Montgomery-friendly p, which is -1 mod 2^64, m is the low limb itself, and the result is
# the other limbs plus m (p + 1) / 2^64. Gueron and Krasnov, "Fast prime field elliptic-curve
# cryptography with 256-bit primes" (JCEN 2015).
sub _reduce_limb ($self, $window) {
    my ($low, @rest) = @$window;
    my @above = @{ $self->{above_low} };
    if ($self->{neg_inverse} != 1) {
        my $factor = copy_of($low);
        emit imul => constant($self->{neg_inverse}, 0), $factor;
        my ($zero, @sum) =
            @{ $self->add_row($window, $factor, [map { constant($_, 0) } @{ $self->{p} }]) };
        release($zero);
        return \@sum;
    }
    return $self->add_row(\@rest, $low, [map { constant($_, 0) } @above]) if !_is_sparse(@above);

    my @terms = ('$0') x @above;
    my @set   = grep { $above[$_] != 0 } keys @above;
    @terms[$_, $_ + 1] = $self->_constant_product($low, $above[$_], $_ == $set[0]) for reverse @set;
    my $top = pop @terms;
    chain(add => [@terms, '$0'], [@rest, $top]);
    release(@terms);
    return [@rest, $top];
}

# The low half reduces to at most p, and the high half is below p.
sub _reduce ($self, @wide) {
    my $window = [splice @wide, 0, $self->{size}];
    $window = $self->_reduce_limb($window) for 1 .. $self->{size};
    return $self->add($window, \@wide);
}

# Products read their inputs from memory.
sub multiply ($self, $x, $y) {
    my (@done, @window);
    for my $factor (@$y) {
        (my $low, @window) = @{ $self->add_row([@window], $factor, $x) };
        push @done, $low;
    }
    return $self->_reduce(@done, @window);
}

sub square ($self, $x) {
    my $last = $#$x;
    return $self->multiply($x, $x) if $last == 0;
    my (@triangle, @window);
    for my $i (0 .. $last - 1) {
        @window = @{ $self->add_row([@window], $x->[$i], [@$x[$i + 1 .. $last]]) };
        push @triangle, splice @window, 0, 2;
    }
    return $self->_reduce(@{ $self->add_diagonal(\@triangle, $x) });
}

1;
