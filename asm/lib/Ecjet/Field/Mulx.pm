# Products by MULX, summed on the two carry chains of ADCX and ADOX.
package Ecjet::Field::Mulx;
use v5.36;
use parent 'Ecjet::Field';
use Ecjet::Emitter qw(emit in_register release take zeroed);

sub fixed_registers ($self) { return '%rdx' }

sub _mulx ($limb) {
    my ($low, $high) = (take(), take());
    emit mulx => $limb, $low, $high;
    return ($low, $high);
}

sub product ($self, $factor, $limb) {
    emit mov => $factor, '%rdx';
    return _mulx($limb);
}

# With nothing to add to, or a single limb, one carry chain is enough.
sub _row_on_one_chain ($sum, $limbs) {
    my @row = _mulx($limbs->[0]);
    if (@$sum) {
        emit add => $sum->[0], $row[0];
        release($sum->[0]);
    }
    for my $i (1 .. $#$limbs) {
        my ($low, $high) = _mulx($limbs->[$i]);
        emit $i == 1 ? 'add' : 'adc', $low, $row[-1];
        release($low);
        push @row, $high;
    }
    emit adc => '$0', $row[-1] if @$sum || @$limbs > 1;
    return \@row;
}

sub add_row ($self, $sum, $factor, $limbs) {
    emit mov => $factor, '%rdx';
    release($factor);
    return _row_on_one_chain($sum, $limbs) if !@$sum || @$limbs == 1;

    # Both chains start clear. The row fits its limbs, so neither carries out of the top.
    my @row = (@$sum, zeroed());
    for my $i (keys @$limbs) {
        my ($low, $high) = _mulx($limbs->[$i]);
        emit adcx => $low,  $row[$i];
        emit adox => $high, $row[$i + 1];
        release($low, $high);
    }
    emit adc => '$0', $row[-1];
    return \@row;
}

# CF doubles the triangle while OF adds the squares.
sub add_diagonal ($self, $triangle, $x) {
    my @wide = (undef, @$triangle, zeroed());
    for my $i (keys @$x) {
        my @square = $self->product($x->[$i], '%rdx');
        $wide[0] = $square[0] if $i == 0;
        for my $half (grep { $i + $_ > 0 } 0, 1) {
            my $place = 2 * $i + $half;
            my $limb  = in_register($wide[$place]);
            emit adcx => $limb,          $limb;
            emit adox => $square[$half], $limb;
            release($square[$half]);
            $wide[$place] = $self->set_aside($limb);
        }
    }
    return \@wide;
}

1;
