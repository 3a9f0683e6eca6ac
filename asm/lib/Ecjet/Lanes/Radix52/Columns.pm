# Sums of 52-bit products in 64-bit columns, and their reduction limb by limb. Montgomery, "Modular
# multiplication without trial division" (1985).
#
# The multiplier can only add, and a chain of its additions is slow. So a column is several partial
# sums, each with a weight of 1, 2 or -1, which are joined when the column is complete. The code
# depends on p alone, and is right for all factors below the radix.
package Ecjet::Lanes::Radix52::Columns;
use v5.36;
use List::Util          qw(max min);
use Ecjet::Lanes::Range qw(check_signed);

# With more limbs, the low and high halves of products share a partial sum to spare registers.
my $SPLIT_LIMBS = 8;

# Any `limbs` are below the base, and start the columns.
sub new ($class, $field, @limbs) {
    my @columns = map { { parts => { '1 low' => $_ }, range => [0, $field->{mask}] } } @limbs;
    return bless { field => $field, columns => \@columns }, $class;
}

sub _column ($self, $k) { return $self->{columns}[$k] //= { parts => {}, range => [0, 0] } }

sub _widen ($self, $k, $least, $greatest) {
    my $range = $self->_column($k)->{range};
    @$range = ($range->[0] + $least, $range->[1] + $greatest);
    check_signed([$range], 64);
    return;
}

# Adds `weight` times a half of x y to column k.
sub _add_half ($self, $k, $half, $weight, @factors) {
    my $field = $self->{field};
    my $chain = $self->{is_split} && $weight == 1 ? $half : 'low';
    my $part  = \$self->_column($k)->{parts}{"$weight $chain"};
    $$part = $field->op("add_${half}_product", @factors, $$part // 'zero');
    $self->_widen($k, sort { $a <=> $b } 0, $weight * $field->{mask});
    return;
}

sub _add_product ($self, $k, $weight, @factors) {
    $self->_add_half($k,     low  => $weight, @factors);
    $self->_add_half($k + 1, high => $weight, @factors);
    return;
}

# The sum of a column's parts. Those that the reduction has just written to come last.
sub _total ($self, $k) {
    my ($field, $parts) = ($self->{field}, $self->_column($k)->{parts});
    my @added = grep { defined } @$parts{ '2 low', '2 low', 'carry', '1 high', '1 low' };
    my $total = shift @added // $field->vector(0);
    $total = $field->op(add64      => $_, $total) for @added;
    $total = $field->op(subtract64 => $_, $total) for $parts->{'-1 low'} // ();
    return $total;
}

# p's limbs, with negative ones only if that makes more of them zero or one.
sub _digits_of_p ($self) {
    my $field = $self->{field};
    return @{ $field->{digits_of_p} //= do {
        my @signed = $field->digits($field->{p}, 1);
        my @plain  = $field->digits($field->{p} + ($signed[0] == -1 ? 1 : 0));
        $plain[0] = -1 if $signed[0] == -1;
        (grep { $_ } @signed) < (grep { $_ } @plain) ? \@signed : \@plain;
    } };
}

# Adds the multiple of p that clears column k's low 52 bits, and carries. Its lowest half is never
# computed: it only rounds the column to a multiple of the base, up if p's lowest limb is positive.
sub _reduce_column ($self, $k) {
    my $field = $self->{field};
    my ($lowest, @higher) = $self->_digits_of_p;
    my $base = $field->{mask} + 1;
    $field->{neg_inverse} //= (-$field->{p} % $base)->bmodinv($base)->numify;

    my $total  = $self->_total($k);
    my $factor = $total;
    $factor = $field->op(add_low_product => $field->vector($field->{neg_inverse}), $total, 'zero')
        if $lowest != -1;
    $total = $field->op(add64 => $field->vector($field->{mask}), $total) if $lowest > 0;
    $self->_widen($k, 0, $field->{mask});
    $self->_column($k + 1)->{parts}{carry} =
        $field->op(shift_down_signed => "\$$field->{width}", $total);
    $self->_widen($k + 1, -(1 << 63 - $field->{width}), 1 << 63 - $field->{width});

    $self->_add_half($k + 1, high => $lowest <=> 0, $field->vector(abs $lowest), $factor)
        if abs $lowest > 1;
    $self->_add_product($k + 1 + $_, $higher[$_] <=> 0, $field->vector(abs $higher[$_]), $factor)
        for grep { $higher[$_] } keys @higher;
    return;
}

# The limbs in the columns from `first` on, and a range that holds them all.
sub _result ($self, $first) {
    my @columns = ($first .. $first + $self->{field}{limbs} - 1);
    my @ends    = map { @{ $self->_column($_)->{range} } } @columns;
    return ([map { $self->_total($_) } @columns], [min(@ends), max(@ends)]);
}

# The limb products of row i, as [column, weight, factor, factor]. A square needs half of them.
sub _row ($i, $x, $y) {
    return map { [$i + $_, 1, $y->[$_], $x->[$i]] } keys @$y if $x != $y;
    return map { [$i + $_, $_ == $i ? 1 : 2, $y->[$_], $x->[$i]] } $i .. $#$y;
}

# Each term is two lists of limbs. A field's `meanwhile` may add other instructions, and is told
# what fraction of the rows is done.
sub montgomery_product ($self, @terms) {
    my ($field, $limbs) = ($self->{field}, $self->{field}{limbs});
    $self->{is_split} = $limbs <= $SPLIT_LIMBS;
    return $field->{program}->in_order(sub {
        for my $i (0 .. $limbs - 1) {
            $self->_add_product(@$_) for map { _row($i, @$_) } @terms;
            $self->_reduce_column($i);
            $field->{meanwhile}->(($i + 1) / $limbs) if $field->{meanwhile};
        }
        return $self->_result($limbs);
    });
}

# Divides by the base, modulo p.
sub montgomery_step ($self) {
    $self->_reduce_column(0);
    return $self->_result(1);
}

# Subtracts `quotient` times p. The quotient is at most `greatest`, and the difference not negative.
sub minus_multiple ($self, $quotient, $greatest) {
    my $field  = $self->{field};
    my @digits = $self->_digits_of_p;
    for my $k (grep { $digits[$_] } keys @digits) {
        my @product = (-($digits[$k] <=> 0), $field->vector(abs $digits[$k]), $quotient);
        $self->_add_half($k,     low  => @product);
        $self->_add_half($k + 1, high => @product) if $greatest * abs $digits[$k] > $field->{mask};
    }
    my ($limbs, $range) = $self->_result(0);
    return ($limbs, $range) if !$self->{columns}[@digits];

    # The true top limb is small, so this sum is right although its terms wrap.
    my $excess = $field->op(shift_up => "\$$field->{width}", $self->_total(scalar @digits));
    $limbs->[-1] = $field->op(add64 => $excess, $limbs->[-1]);
    return ($limbs, [min($range->[0], -$field->{mask}), $range->[1] + $field->{mask}]);
}

1;
