# One step of Montgomery reduction, in the form that suits the prime: (window + m p) / 2^64 for the
# m that makes it exact. Since m < 2^64, the result fits as many limbs as the window.
package Ecjet::Field::Reduction;
use v5.36;
use List::Util     qw(all any);
use Ecjet::Emitter qw(emit chain constant copy_of in_register release);
use Ecjet::Number  qw(bit_length limbs limb_count power_of_two neg_inverse);

sub _in_memory (@limbs) {
    return [map { constant($_, 0) } @limbs];
}

# The limbs of factor * limb, by shifts where the limb is a power of two. Its last use frees the
# factor's register.
sub _constant_product ($field, $factor, $limb, $is_last_use) {
    my $shift = bit_length($limb) - 1;
    if ($shift == 0 || $limb != power_of_two($shift)) {
        my @product = $field->product($factor, constant($limb, 0));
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

# sum + factor * limbs, for sparse limbs.
sub _add_sparse_row ($field, $sum, $factor, @limbs) {
    my @terms = ('$0') x @limbs;
    my @set   = grep { $limbs[$_] != 0 } keys @limbs;
    @terms[$_, $_ + 1] = _constant_product($field, $factor, $limbs[$_], $_ == $set[0])
        for reverse @set;
    my @row = (@$sum, pop @terms);
    chain(add => [@terms[$set[0] .. $#terms], '$0'], [@row[$set[0] .. $#row]]);
    release(@terms);
    return \@row;
}

sub _multiplier ($field, $low) {
    my $neg_inverse = $field->{p} && neg_inverse($field->{p});
    my $m           = copy_of($low);
    if (!$neg_inverse) {
        emit imul => $field->{neg_inverse}, $m;
    } elsif ($neg_inverse == power_of_two(64) - 1) {
        emit neg => $m;
    } else {
        emit imul => constant($neg_inverse, 0), $m;
    }
    return $m;
}

sub _without_low_limb ($row) {
    release(shift @$row);
    return $row;
}

# The limbs of c, if p = 2^bits - c with a short c and p is not Montgomery-friendly.
sub _short_complement ($p) {
    return if !$p || neg_inverse($p) == 1;
    my $c = power_of_two(bit_length($p)) - $p;
    return 2 * limb_count($c) <= limb_count($p) ? limbs($c, limb_count($c)) : ();
}

# Whether a step takes more registers than a product's high half leaves.
sub needs_room ($p) { return @{ [_short_complement($p)] } > 1 }

# m p is a shift of m less the short row m c, whose low limb equals the window's.
sub _step_near_power ($field, $window, @c) {
    my ($bits, $m) = (bit_length($field->{p}), _multiplier($field, $window->[0]));
    my @row;
    if (@c == 1) {
        @row = $field->product($m, constant($c[0], 0));
    } else {
        my $aside = $field->copy_aside($m);
        @row = @{ $field->add_row([], $m, _in_memory(@c)) };
        $m   = in_register($aside);
    }
    my $sum =
        $bits % 64
        ? _add_sparse_row($field, $window, $m, limbs(power_of_two($bits), $field->size))
        : [@$window, $m];
    _without_low_limb($_) for \@row, $sum;
    chain(sub => [@row, ('$0') x (@$sum - @row)], $sum);
    release(@row);
    return $sum;
}

# For a Montgomery-friendly p, which is -1 mod 2^64, m is the low limb itself, and the result is
# the other limbs plus m (p + 1) / 2^64. Gueron and Krasnov, "Fast prime field elliptic-curve
# cryptography with 256-bit primes" (JCEN 2015).
sub _step_friendly ($field, $window) {
    my ($m, @rest) = @$window;
    my @above = limbs(($field->{p} + 1) >> 64, $field->size - 1);
    return _add_sparse_row($field, \@rest, $m, @above) if _is_sparse(@above);
    return $field->add_row(\@rest, $m, _in_memory(@above))
        if any { $_ != power_of_two(64) - 1 } @above;
    chain(sub => [$m, ('$0') x @rest], [@rest, $m]);
    return [@rest, $m];
}

sub step ($field, $window) {
    my @c = _short_complement($field->{p});
    return _step_near_power($field, $window, @c) if @c;
    return _step_friendly($field, $window)       if $field->{p} && neg_inverse($field->{p}) == 1;
    return _without_low_limb(
        $field->add_row($window, _multiplier($field, $window->[0]), $field->modulus(0)));
}

1;
