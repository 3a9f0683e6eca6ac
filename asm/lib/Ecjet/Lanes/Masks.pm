# Folds a Program's blends into the instructions that feed them, on a target with mask registers.
#
# Within a kernel, mask register n holds either the lanes n or all the others, whichever folds more.
package Ecjet::Lanes::Masks;
use v5.36;
use List::Util qw(max);
use Ecjet::Lanes::Timetable;

# The cycle in which each value could be ready, given ports without number.
sub _depths (@nodes) {
    my %depth;
    $depth{$_} = Ecjet::Lanes::Timetable::latency($_) + max 0, map { $depth{$_} // 0 } @{ $_->{inputs} }
        for @nodes;
    return \%depth;
}

# Takes instructions that each follow their inputs. Returns the content of each mask register.
sub fold_blends ($all_lanes, @nodes) {
    my (%uses, %votes, %contents);
    my ($depth, @blends) = (_depths(@nodes), grep { $_->{mask} } @nodes);
    $uses{$_}++ for map { @{ $_->{inputs} } } @nodes;

    # A slow shuffle must not wait for the value that it merges into.
    my $can_fold = sub ($source, $other) {
        return $source->{maskable} && !$source->{mask} && $uses{$source} == 1
            && (!$source->{slow} || ($depth->{$other} // 0) <= $depth->{$source} - 2);
    };
    for my $blend (@blends) {
        my ($taken, $kept) = @{ $blend->{operands} };
        $votes{ $blend->{mask} } += ($can_fold->($taken, $kept) ? 1 : 0) - ($can_fold->($kept, $taken) ? 1 : 0);
    }
    for my $blend (@blends) {
        my $is_inverted = $votes{ $blend->{mask} } < 0;
        $contents{ $blend->{mask} } = $is_inverted ? $blend->{mask} ^ $all_lanes : $blend->{mask};
        $blend->{operands} = [reverse @{ $blend->{operands} }] if $is_inverted;
        my ($taken, $kept) = @{ $blend->{operands} };
        next if !$can_fold->($taken, $kept);
        %$blend = (%$taken, %$blend{qw(mask number place)}, tied => $kept, inputs => [@{ $taken->{inputs} }, $kept]);
    }
    return %contents;
}

1;
