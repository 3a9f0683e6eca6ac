# Orders instructions as a model processor would issue them, taking in each cycle those that start
# the longest chains of latencies: Hu, "Parallel sequencing and assembly line problems" (1961). A
# real one looks only about a hundred instructions ahead, which is less than one round of products.
package Ecjet::Lanes::Timetable;
use v5.36;
use List::Util qw(any max uniq);

# Intel's cores have three vector ports. Two multiply and shift, and the third shuffles.
my %PORTS = (any => 3, multiplier => 2, shuffler => 1);

# An instruction with more cycles than this to spare waits, since its result would take a register.
my $MOST_SLACK = 12;

sub _ports ($node) {
    return if $node->{address};
    return qw(any multiplier) if $node->{multiplies} || $node->{shifts};
    return $node->{slow} || $node->{shuffles} ? qw(any shuffler) : 'any';
}

sub latency ($node) { return $node->{multiplies} ? 4 : $node->{slow} ? 3 : 1 }

# A value takes one more cycle to pass between the multiplier and the other units.
sub _delay ($from, $to) { return latency($from) + (!$from->{multiplies} != !$to->{multiplies} ? 1 : 0) }

# Takes a Program's instructions, each after its inputs. The target may have other `ports`.
sub ordered ($target, @nodes) {
    my %urgency = map { $_ => 0 } @nodes;
    my (%users, %waits, %earliest, @order);
    for my $node (reverse @nodes) {
        for my $input (uniq grep { exists $urgency{$_} } @{ $node->{inputs} }) {
            $urgency{$input} = max $urgency{$input}, $urgency{$node} + _delay($input, $node);
            push @{ $users{$input} }, $node;
            $waits{$node}++;
        }
    }
    my @ready = grep { !$waits{$_} } @nodes;
    for (my $cycle = 0; @ready; $cycle++) {
        my %free = %{ $target->{ports} // \%PORTS };
        @ready = sort { $urgency{$b} <=> $urgency{$a} || $a->{number} <=> $b->{number} } @ready;
        my $least_urgency = $urgency{ $ready[0] } - $MOST_SLACK;
        for my $node (splice @ready) {
            if (($earliest{$node} // 0) > $cycle || any { !$free{$_} || $urgency{$node} < $least_urgency } _ports($node)) {
                push @ready, $node;
                next;
            }
            $free{$_}-- for _ports($node);
            push @order, $node;
            for my $user (@{ $users{$node} }) {
                $earliest{$user} = max $earliest{$user} // 0, $cycle + _delay($node, $user);
                push @ready, $user if !--$waits{$user};
            }
        }
    }
    return @order;
}

1;
