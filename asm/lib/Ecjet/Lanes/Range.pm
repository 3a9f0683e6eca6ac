# Intervals [low, high] of integers, and the bounds of a limb: an interval for each of four lanes,
# or undef for a lane whose content nothing may use.
#
# Perl's integers are exact below 2^63 in magnitude. Every result is checked against a limit under
# that, so no rounded value passes.
package Ecjet::Lanes::Range;
use v5.36;
use Carp       qw(croak);
use List::Util qw(all max min);
use Exporter   qw(import);

our @EXPORT_OK = qw(everywhere sum difference product shifted_down hull contains check_signed);

sub everywhere ($low, $high = $low) { return [([$low, $high]) x 4] }

sub _each_lane ($combine, @bounds) {
    my @lanes;
    for my $lane (0 .. 3) {
        my @ranges = map { $_->[$lane] } @bounds;
        $lanes[$lane] = (all { defined } @ranges) ? [$combine->(map { @$_ } @ranges)] : undef;
    }
    return check_signed(\@lanes, 64);
}

# Dies unless the bounds fit a signed integer of 32 or 64 bits.
sub check_signed ($bounds, $bits) {
    my $limit = $bits == 64 ? (1 << 63) - (1 << 12) : 1 << ($bits - 1);
    for my $range (grep { defined } @$bounds) {
        croak "possible overflow of $bits bits: [@$range]"
            if $range->[0] < -$limit || $range->[1] >= $limit;
    }
    return $bounds;
}

sub sum ($x, $y) {
    return _each_lane(sub (@end) { ($end[0] + $end[2], $end[1] + $end[3]) }, $x, $y);
}

sub difference ($x, $y) {
    return _each_lane(sub (@end) { ($end[0] - $end[3], $end[1] - $end[2]) }, $x, $y);
}

sub product ($x, $y) {
    my $extremes = sub (@end) {
        my @corners = map { ($_ * $end[2], $_ * $end[3]) } @end[0, 1];
        return (min(@corners), max(@corners));
    };
    return _each_lane($extremes, $x, $y);
}

# Rounds down, as an arithmetic shift does.
sub shifted_down ($x, $bits) {
    use integer;
    return _each_lane(sub (@end) { map { $_ >> $bits } @end }, $x);
}

sub hull ($x, $y) {
    return _each_lane(sub (@end) { (min(@end), max(@end)) }, $x, $y);
}

sub contains ($outer, $inner) {
    return all {
        my ($allowed, $range) = ($outer->[$_], $inner->[$_]);
        !$allowed || ($range && $allowed->[0] <= $range->[0] && $range->[1] <= $allowed->[1])
    } 0 .. 3;
}

1;
