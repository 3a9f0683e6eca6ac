# Runs formulas on named lanes, and finds the shuffles that bring each operand together.
#
#     t = a * b    t = a * b - c * d    t = a + b    t = a - b    t = mask ? a : b
#     t = reduce a    t = carry a
#
# Each of these stands for four names, one a lane, or for one name that means a whole vector.
# `_` is a lane that does not matter; 0 and 1 are constants. A mask's lane is 0, a mask's name, or
# !name. A line without `=` only gathers its lanes, as a hint to later lines.
package Ecjet::Lanes::Formula;
use v5.36;
use Carp       qw(croak);
use List::Util qw(all any reduce uniq);
use Ecjet::Lanes::Field;

my %COST       = (none => 0, within => 1, halves => 1.1, across => 2.2);
my $BLEND_COST = 1.01;

# Every way to fill four lanes from a vector, cheapest first.
my @PERMUTATIONS =
    sort { $a->{cost} <=> $b->{cost} }
    map  { { from => $_, cost => $COST{ Ecjet::Lanes::Field::permutation_kind(@$_) } } }
    map  { [$_ & 3, $_ >> 2 & 3, $_ >> 4 & 3, $_ >> 6] } 0 .. 255;

sub new ($class, $field) {
    my $self = bless { field => $field, vectors => [], masks => {} }, $class;
    $self->set(0, $field->zero);
    $self->set(1, $field->one);
    return $self;
}

sub _names ($text) {
    my @names = split ' ', $text;
    return map { $names[0] =~ /^[01]$/ ? $names[0] : "$names[0]/$_" } 0 .. 3 if @names == 1;
    return @names == 4 ? @names : croak "'$text' is not four lanes";
}

sub _remember ($self, $element, @names) {
    unshift @{ $self->{vectors} }, { element => $element, names => \@names };
    return $self->{vectors}[0];
}

# Names an element's lanes. The names lose their earlier meanings.
sub set ($self, $text, $element) {
    my %is_new = map { $_ => 1 } _names($text);
    for my $vector (@{ $self->{vectors} }) {
        $_ = '_' for grep { $is_new{$_} } @{ $vector->{names} };
    }
    $self->_remember($element, _names($text));
    return;
}

sub set_mask ($self, $name, $vector) {
    $self->{masks}{$name} = $vector;
    return;
}

# The cheapest permutation of one vector that has the wanted names in these lanes.
sub _source ($self, $wanted, @lanes) {
    my $best;
    for my $vector (@{ $self->{vectors} }) {
        my $names = $vector->{names};
        my %has   = map { $_ => 1 } @$names;
        next if any { !$has{ $wanted->[$_] } } @lanes;
        for my $each (@PERMUTATIONS) {
            last if $best && $each->{cost} >= $best->{cost};
            next if any { $names->[$each->{from}[$_]] ne $wanted->[$_] } @lanes;
            $best = { %$each, vector => $vector, lanes => \@lanes };
        }
    }
    return $best;
}

# The cheapest list of sources that covers the lanes, after its cost.
sub _plan ($self, $wanted, @lanes) {
    return [0] if !@lanes;
    my ($first, @others) = @lanes;
    my @plans;
    for my $subset (reverse 0 .. 2**@others - 1) {
        my @with    = @others[grep { $subset >> $_ & 1 } keys @others];
        my @without = @others[grep { !($subset >> $_ & 1) } keys @others];
        my $source  = $self->_source($wanted, $first, @with) or next;
        my ($cost, @rest) = @{ $self->_plan($wanted, @without) };
        push @plans, [$cost + $source->{cost} + $BLEND_COST, $source, @rest];
        last if !@without && $source->{cost} == 0;
    }
    return (reduce { $b->[0] < $a->[0] ? $b : $a } @plans) // croak "$wanted->[$first] is not set";
}

# The element with these lanes. Those that do not matter lose their bounds.
sub get ($self, $text) {
    my ($field, @wanted)  = ($self->{field}, _names($text));
    my (undef,  @sources) = @{ $self->_plan(\@wanted, grep { $wanted[$_] ne '_' } 0 .. 3) };
    my $result;
    for my $source (@sources) {
        my ($vector, $from, $lanes) = @$source{qw(vector from lanes)};
        $vector = $self->_remember($field->permute($vector->{element}, @$from),
            @{ $vector->{names} }[@$from])
            if $source->{cost} > 0;
        if ($result) {
            my @names = @{ $result->{names} };
            @names[@$lanes] = @wanted[@$lanes];
            $vector =
                $self->_remember($field->blend($result->{element}, $vector->{element}, @$lanes),
                @names);
        }
        $result = $vector;
    }
    my $element = $result->{element};
    return $element if all { $_ ne '_' } @wanted;
    my $wanted_only = sub ($lanes) { [map { $wanted[$_] eq '_' ? undef : $lanes->[$_] } 0 .. 3] };
    return $field->element($element->{pairs}, [map { $wanted_only->($_) } @{ $element->{bounds} }]);
}

sub _choose ($self, $mask_text, $if_set, $if_clear) {
    my ($field, @lanes) = ($self->{field}, split ' ', $mask_text);
    my ($name, @others) = uniq grep { !/^[0_]$/ } map { s/^!//r } @lanes;
    my $mask  = !@others && $self->{masks}{$name} or croak "'$mask_text' is not one mask";
    my @never = grep { $lanes[$_] eq '0' } keys @lanes;
    $mask = $field->op(vpand => $field->vector(map { $_ eq '0' ? 0 : -1 } @lanes), $mask) if @never;
    $mask = $field->op(vpxor => $field->vector(map { /^!/      ? -1 : 0 } @lanes), $mask)
        if $mask_text =~ /!/;
    return $field->choose($mask, $self->get($if_set), $self->get($if_clear), @never);
}

sub _evaluate ($self, $expression) {
    my $field = $self->{field};
    if (my ($method, $operand) = $expression =~ /^(reduce|carry) (.+)/) {
        return $field->$method($self->get($operand));
    }
    my @texts = split / [-+*?:] /, $expression;
    my $shape = join '', $expression =~ / ([-+*?:]) /g;
    return $self->_choose(@texts) if $shape eq '?:';
    my @x = map { $self->get($_) } @texts;
    return $field->add(@x)                                        if $shape eq '+';
    return $field->subtract(@x)                                   if $shape eq '-';
    return $field->multiply(@x)                                   if $shape eq '*';
    return $field->sum_of_products([1, @x[0, 1]], [-1, @x[2, 3]]) if $shape eq '*-*';
    croak 'unknown operation';
}

sub run ($self, $steps) {
    for my $line (grep { /\S/ } split /\n/, $steps) {
        my ($result, $expression) = split / = /, $line;
        eval {
            defined $expression
                ? $self->set($result, $self->_evaluate($expression))
                : $self->get($result);
            1;
        } or croak "in '$line': $@";
    }
    return;
}

1;
