# Montgomery products of lane elements: schoolbook columns in 64-bit lanes, reduced limb by limb.
# Montgomery, "Modular multiplication without trial division" (1985).
#
# The target has no signed shift of 64-bit lanes. So each column carries a bias of 2^63, and
# the next column's bias cancels what the shift leaves of it. Bounds are those of the true values.
package Ecjet::Lanes::Paired29::Product;
use v5.36;
use Ecjet::Lanes::Range qw(everywhere sum difference product shifted_down);

my $COLUMN_DELAY = 4;

# With more limbs than this, the columns in flight outnumber the registers. Rows then go in blocks,
# whose factors stay in registers while the columns pass by.
my $SLANTED_LIMBS = 9;
my $BLOCK_ROWS    = 5;

sub _accumulate ($self, $k, $sign, $value, $bounds) {
    my $field  = $self->{field};
    my $bias   = (1 << 63) - ($k > 0 ? 1 << (63 - $field->{width}) : 0);
    my $column = $self->{columns}[$k] //= [$field->vector($bias), everywhere(0)];
    @$column =
        $sign > 0
        ? ($field->op(add64      => $value, $column->[0]), sum($column->[1], $bounds))
        : ($field->op(subtract64 => $value, $column->[0]), difference($column->[1], $bounds));
    return;
}

# The limb products of a term, as [i, j, sign, limb, limb, bounds]. A square needs half of them.
sub _limb_products ($field, $sign, $x, $y) {
    my ($top, @products) = ($field->{limbs} - 1);
    my $twice = $x == $y && $field->add($x, $x);
    for my $i (0 .. $top) {
        for my $j (($twice ? $i : 0) .. $top) {
            my $left = $twice && $j > $i ? $twice : $x;
            push @products,
                [
                $i, $j, $sign,
                ($field->limbs_of($left))[$i],
                ($field->limbs_of($y))[$j],
                product($left->{bounds}[$i], $y->{bounds}[$j])
                ];
        }
    }
    return @products;
}

sub _carry_from ($self, $k) {
    my ($value, $bounds) = @{ $self->{columns}[$k] };
    my $width = $self->{field}{width};
    return ($self->{field}->op(shift_down => "\$$width", $value), shifted_down($bounds, $width));
}

sub _add_multiple ($self, $k, $factor, $digit) {
    my ($field, $size) = ($self->{field}, abs $digit);
    my $multiple =
          $size & ($size - 1)
        ? $field->op(unsigned_product => $field->vector($size),                   $factor)
        : $field->op(shift_up   => '$' . (length(sprintf '%b', $size) - 1), $factor);
    return $self->_accumulate($k, $digit, $multiple, everywhere(0, $field->{mask} * $size));
}

sub _add_waiting_multiples ($self, @columns) {
    for my $k (@columns) {
        $self->_add_multiple($k, @$_) for splice @{ $self->{waiting}[$k] //= [] };
    }
    return;
}

# Adds the multiple of p that clears column k's low limb, and carries. If p is -1 modulo the base,
# the factor is that limb, and adding its multiple of p + 1 leaves the limb for the shift to drop.
# A dense p's multiples wait for the end of the block, so that a column is fetched once for them.
sub _reduce_column ($self, $k) {
    my ($field, $digits) = @$self{qw(field digits)};
    $self->_add_waiting_multiples($k);
    my $factor = $self->{columns}[$k][0];
    $factor = $field->op(unsigned_product => $field->vector($self->{neg_inverse}), $factor)
        if $self->{neg_inverse} != 1;
    $self->_accumulate($k + 1, 1, $self->_carry_from($k)) if $self->{neg_inverse} == 1;
    $factor = $field->op(and => $field->vector($field->{mask}), $factor);

    my @set = grep { $digits->[$_] } keys @$digits;
    push @{ $self->{waiting}[$k + $_] }, [$factor, $digits->[$_]] for @set;
    my $is_dense = @set == @$digits && $field->{limbs} > $SLANTED_LIMBS;
    my $waits    = $is_dense        && ($k + 1) % $BLOCK_ROWS && $k < $#$digits;
    $self->_add_waiting_multiples($k .. ($waits ? $k : $k + $#$digits));
    $self->_accumulate($k + 1, 1, $self->_carry_from($k)) if $self->{neg_inverse} != 1;
    return;
}

sub _finish_column ($self, $k) {
    return $self->_reduce_column($k) if $k < $self->{field}{limbs};
    return $self->_accumulate($k + 1, 1, $self->_carry_from($k));
}

# Slanted rows: the first products need only the operands' low limbs, and the result's low limbs
# are ready early, while multiplications stay mixed with the shifts that use the other ports. A
# column is finished a few products after its last, which by then has left the multiplier.
sub _add_columns ($self, @products) {
    my $field = $self->{field};
    my ($next, @due) = (0);
    my $time_of = sub ($i, $j, @) {
        return 4 * $i + $j if $field->{limbs} <= $SLANTED_LIMBS;
        return $field->{limbs} * int($i / $BLOCK_ROWS) + $j;
    };
    @products = sort { $time_of->(@$a) <=> $time_of->(@$b) || $a->[0] <=> $b->[0] } @products;
    $due[$products[$_][0] + $products[$_][1]] = $_ + $COLUMN_DELAY for keys @products;
    for my $time (keys @products) {
        my ($i, $j, $sign, $x, $y, $bounds) = @{ $products[$time] };
        $self->_accumulate($i + $j, $sign, $field->op(signed_product => $x, $y), $bounds);
        $field->{meanwhile}->(($time + 1) / @products) if $field->{meanwhile};
        $self->_finish_column($next++) while $due[$next] <= $time;
    }
    $self->_finish_column($_) for $next .. $#due - 1;
    return $self->_carry_from($#due);
}

# Returns the result's limbs, all but the top one still to be masked, and the top one's bounds.
# The bias that remains in the top limb lies above its 32 bits. A field's `meanwhile` may add
# other instructions, and is told what fraction of the limb products is done.
sub montgomery ($field, @terms) {
    my ($p, $limbs) = @$field{qw(p limbs)};
    my $neg_inverse = (-$p)->bmodinv(1 << $field->{width})->numify;
    my @digits      = $field->digits($neg_inverse == 1 ? $p + 1 : $p, 1);
    my $self        = bless { field => $field, neg_inverse => $neg_inverse, digits => \@digits },
        __PACKAGE__;
    my @products = map { _limb_products($field, @$_) } @terms;
    my ($top, $bounds) = $field->{program}->in_order(sub { $self->_add_columns(@products) });
    return ([(map { $_->[0] } @{ $self->{columns} }[$limbs .. 2 * $limbs - 2]), $top], $bounds);
}

1;
