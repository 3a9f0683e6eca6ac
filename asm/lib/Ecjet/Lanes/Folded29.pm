# A representation for Field.pm, modulo 2^255 - c: Paired29.pm's layout, for plain residues.
#
# A product's limbs are centred on zero, so sums of up to four multiply without a carry between.
package Ecjet::Lanes::Folded29;
use v5.36;
use parent 'Ecjet::Lanes::Paired29';
use Ecjet::Lanes::Folding;
use Ecjet::Lanes::Range qw(everywhere sum product shifted_down check_signed);
use Ecjet::Number       qw(power_of_two);

my $WIDTH = 29;
my $LIMBS = 9;
my $HALF  = 1 << $WIDTH - 1;

# `fold` is what the radix is worth.
sub layout ($class, $p) {
    return ($class->SUPER::layout($p), fold => (power_of_two($WIDTH * $LIMBS) % $p)->numify);
}

sub inlines ($self, $kernel) { return $kernel ne 'add_to_sums' }

# A product's lowest limb also takes the last carry, folded.
sub bounds ($self, $name) {
    my $times = { product => 1, factor => 3 }->{$name};
    return [map { everywhere(-$times * $_, $times * $_) } $HALF + ($HALF >> 3), ($HALF) x ($LIMBS - 1)];
}

sub one   ($self)     { return $self->integer(1) }
sub carry ($self, $x) { return $x }

sub fit ($self, $bounds, $x) { return $self->is_within($bounds, $x) ? $x : $self->multiply($x, $self->one) }

sub add_with_signs ($self, $x, $y, @signs) {
    my $factors = $self->vector(map { $_ << 32 | $_ & 0xffffffff } @signs);
    return $self->op(add32 => $self->op(times_sign32 => $factors, $y), $x);
}

# The limb products of column k, as [vector, bounds]. A square needs half of them.
sub _terms ($self, $k, $x, $y, $twice) {
    my @terms;
    for my $i (grep { $k - $_ >= ($twice ? $_ : 0) && $k - $_ < $LIMBS } 0 .. $LIMBS - 1) {
        my ($j, $right) = ($k - $i, $twice && $k != 2 * $i ? $twice : $y);
        push @terms, sub () {
            $self->op(signed_product => ($self->limbs_of($right))[$j], ($self->limbs_of($x))[$i]),
                product($x->{bounds}[$i], $right->{bounds}[$j]);
        };
    }
    return @terms;
}

# Sums the terms, then any carry. The target has no signed shift of 64-bit lanes, so the sum has a
# bias of 2^63, which takes over what the shift left of the last one. Bounds are those of the true
# values. Returns the sum and its carry.
sub _column ($self, $offset, $carry, @terms) {
    my $sum    = $self->vector((1 << 63) - ($carry ? 1 << 63 - $WIDTH : 0) + $offset);
    my $bounds = everywhere($offset);
    for my $term (@terms, $carry ? sub () { @$carry } : ()) {
        my ($value, $range) = $term->();
        ($sum, $bounds) = ($self->op(add64 => $value, $sum), sum($bounds, $range));
    }
    return ($sum, [$self->op(shift_down => "\$$WIDTH", $sum), shifted_down($bounds, $WIDTH)]);
}

# The term for the low 32 bits of a vector that stands one radix too high.
sub _folded ($self, $value, $bounds) {
    return sub () {
        $self->op(signed_product => $self->vector($self->{fold}), $value),
            product(check_signed($bounds, 32), everywhere($self->{fold}));
    };
}

# The top column carries first, so that little is left to wrap around at the end. Each high column
# then becomes a limb, and folds onto the low column that follows it. Offsets round the low ones.
sub _product_limbs ($self, $x, $y) {
    my ($twice, $top, $normal) = ($x == $y && $self->add($x, $x), $LIMBS - 1, everywhere(0, $self->{mask}));
    my $terms  = sub ($k) { $self->_terms($k, $x, $y, $twice) };
    my $masked = sub ($sum) { $self->op(and => $self->vector($self->{mask}), $sum) };
    my ($top_sum, $high_carry) = $self->_column(0, undef, $terms->($top));
    my ($low_carry, @limbs);
    for my $k (0 .. $top - 1) {
        (my $high, $high_carry) = $self->_column(0, $high_carry, $terms->($k + $LIMBS));
        ($limbs[$k], $low_carry) =
            $self->_column($HALF, $low_carry, $terms->($k), $self->_folded($masked->($high), $normal));
    }
    ($limbs[$top], $low_carry) =
        $self->_column($HALF, $low_carry, sub () { $masked->($top_sum), $normal }, $self->_folded(@$high_carry));
    return (\@limbs, $self->_folded(@$low_carry)->());
}

sub sum_of_products ($self, $term) {
    return $self->{calls}->sum_of_products($self, $term) if $self->{calls};
    my ($limbs, $wrapped, $range) = $self->{program}->in_order(sub { $self->_product_limbs(@$term[1, 2]) });
    my $packed = $self->from_limbs($limbs, everywhere(0));
    my @pairs  = @{ $packed->{vectors} };
    my @halves = $self->packed(($HALF) x $LIMBS);
    $pairs[-1] = $self->op(and => $self->vector($self->{mask}), $pairs[-1]);
    $pairs[$_] = $self->op(subtract32 => $halves[$_], $pairs[$_]) for keys @pairs;
    $pairs[0]  = $self->op(add32 => $self->op(and => $self->vector(0xffffffff), $wrapped), $pairs[0]);

    my $centred = [map { $_ && [-$HALF, $HALF - 1] } @$range];
    return $self->element(\@pairs, [sum($centred, $range), ($centred) x ($LIMBS - 1)]);
}

sub from_words ($self, @words) {
    return $self->from_limbs([Ecjet::Lanes::Folding::limbs_of_words($self, @words)],
        everywhere(0, (1 << 256 - $WIDTH * ($LIMBS - 1)) - 1));
}

# Twice the radix, less what that is worth, makes every limb of a factor positive.
sub to_words ($self, $x) {
    my @lift  = map { 2 * $_ } (1 << $WIDTH) - $self->{fold}, ($self->{mask}) x ($LIMBS - 1);
    my $wider = $self->add($self->fit($self->bounds('factor'), $x),
        $self->element([$self->packed(@lift)], [map { everywhere($_) } @lift]));
    return Ecjet::Lanes::Folding::words_of_limbs($self,
        map { $self->op(and => $self->vector(0xffffffff), $_) } $self->limbs_of($wider));
}

1;
