# Products in base 2^51, with the high columns folded onto the low ones.
#
# The multiplier cuts a limb product at bit 52, so a high half counts twice in the next column. A
# square doubles the products of distinct limbs too. Halves of one weight share a chain of additions.
package Ecjet::Lanes::Radix51::Product;
use v5.36;
use List::Util qw(sum0);
use Ecjet::Lanes::Folding;

# For each column and weight, the halves [name, factor, factor]. Limb 0 is the last to have carried.
sub _columns ($x, $y) {
    my @columns;
    for my $i (reverse keys @$x) {
        for my $j (reverse grep { $x != $y || $_ <= $i } keys @$y) {
            my $weight = $x == $y && $i != $j ? 2 : 1;
            push @{ $columns[$i + $j]{$weight} },         [low  => $x->[$i], $y->[$j]];
            push @{ $columns[$i + $j + 1]{ 2 * $weight } }, [high => $x->[$i], $y->[$j]];
        }
    }
    return @columns;
}

sub _count ($column) { return sum0 map { $_ * @{ $column->{$_} } } keys %$column }

sub _chain ($field, $start, $halves) {
    my $sum = $start // 'zero';
    $sum = $field->op("add_$_->[0]_product", @$_[1, 2], $sum) for @$halves;
    return $sum;
}

# Horner's rule over the weights. A chain may have a start.
sub _total ($field, $column, %starts) {
    my $total;
    for my $weight (4, 2, 1) {
        my $chain = $column->{$weight} && _chain($field, $starts{$weight}, $column->{$weight}) || $starts{$weight};
        $total &&= $field->op(add64 => $total, $total);
        $total = $total && $chain ? $field->op(add64 => $chain, $total) : $total // $chain;
    }
    return $total;
}

# The folded column starts the chains of the low one. A long high column meets a short low one, so
# every limb takes the same time.
sub _limb ($field, $low, $high) {
    my $folded = _total($field, $high);
    my $times  = sub ($factor) { Ecjet::Lanes::Folding::multiple($field, $folded, $factor) };
    return _total($field, $low, 1 => $times->($field->{c})) if !$low->{2};
    return _total($field, $low, 1 => $times->($field->{c} - 2), 2 => $folded);
}

# Returns the limbs, and how many times the greatest half each may be.
sub folded ($field, $x, $y) {
    my @columns = _columns($x, $y);
    my @pairs   = map { [@columns[$_, $_ + @$x]] } keys @$x;
    my @limbs   = $field->{program}->by_timetable(sub { map { _limb($field, @$_) } @pairs });
    return (\@limbs, [map { _count($_->[0]) + $field->{c} * _count($_->[1]) } @pairs]);
}

1;
