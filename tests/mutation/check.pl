#!/usr/bin/env perl
# Usage: check.pl SERVER GENERATED-FOLDER JOBS SAMPLE [PATTERN]
# Tries every mutant of the kernels that P-256 uses, and SAMPLE of the others; or all in the
# functions that match PATTERN. Fails if one survives that Harmless.pm does not explain.
use v5.36;
use FindBin qw($Bin);
use lib "$Bin/../lib", "$Bin/../../asm/lib", "$Bin/../../tables/lib";
use Digest::SHA qw(sha1);
use IPC::Open2  qw(open2);
use List::Util  qw(any head uniq);
use Ecjet::Curve;
use Ecjet::Test::Assembly qw(lines_of functions_of instruction);
use Ecjet::Test::Factors;
use Ecjet::Test::Fusion;
use Ecjet::Test::Harmless;
use Ecjet::Test::Mutants;

my ($server, $generated, $jobs, $sample, $pattern) = @ARGV;
my $seed = $ENV{ECJET_TEST_SEED} // 0;

my %curves = map { $_->{id} => $_ }
    map { Ecjet::Curve::read_file($_) } glob "'$Bin/../../tables/curves/*.txt'";

# A field's schedule is the same for each of its curves, and one of them has the probe.
my @probed = uniq map { /ecjet_(\w+?)_pclmul_binary_set/ } glob "'$generated/*_binary_set.c'";
my $has_ifma = any { /\bavx512ifma\b/ } lines_of('/proc/cpuinfo');
say 'SKIPPED the IFMA kernels: the processor lacks IFMA' if !$has_ifma;
my @files = (
    (grep { !/^(?:test_|toy)/ && ($has_ifma || !/_ifma/) } map { s{.*/}{}r } glob "'$generated/*.S'"),
    map { "${_}_schedule.inc" } @probed
);
my %lines     = map { $_ => [lines_of("$generated/$_")] } @files;
my %functions = map { functions_of(@{ $lines{$_} }) } grep { /\.S$/ } @files;

sub curve_of ($mutant) { return $curves{ $mutant->{file} =~ s/_.*//r } // {} }

sub serves_p256 ($mutant) { return $mutant->{function} =~ /^ecjet_(?:p256|montgomery4|scan8|div)/ }

sub chosen_mutants () {
    my @all = map { Ecjet::Test::Mutants::mutants_of($_, @{ $lines{$_} }) } @files;
    return grep { "$_->{file} $_->{function}" =~ $pattern } @all if defined $pattern;
    my %lot = map { sha1("$seed $_->{file} $_->{number}") => $_ } grep { !serves_p256($_) } @all;
    return ((grep { serves_p256($_) } @all), @lot{ head $sample, sort keys %lot });
}

# The test of each lane kernel that is not a product.
my %LANE_TEST = (
    (map { $_ => 'LaneBounds.AffineAdditions' } qw(start_sums add_to_sums add_and_scan)),
    mul_and_scan  => 'LaneField.Scans*',
    add_points    => 'LaneBounds.AdditionAcross*',
    ladder        => 'LaneBounds.Ladder*',
    to_words      => 'LaneBounds.AnyElement*',
    from_words    => 'LaneField.Converts*',
    double_points => 'LaneBounds.BatchDoubling',
    add_affine    => 'LaneBounds.BatchAddition',
    coz_step      => 'LaneBounds.BatchCoZStep',
    pick          => 'BatchLanes.*',
);

my %EDWARDS_LANE_TEST = (
    (map { $_ => 'Converts' } qw(from_words to_words)),
    (map { $_ => 'AddsEntries' } qw(start_sums add_to_sums)),
    mul           => 'Multiplies',
    square_often  => 'Squares',
    scan_rows     => 'Scans*',
    ladder        => 'Climbs',
    double_spread => 'Doubles',
    prepare       => 'Prepares',
    add_spread    => 'AddsSpreadPoints',
    ladders       => 'ClimbsInEachLane',
    sqr           => 'DoublesInEachLane',
    double_sums   => 'DoublesInEachLane',
    make_multiple => 'MakesMultiples',
    add_multiples => 'AddsMultiples',
);

sub is_edwards ($mutant) { return defined curve_of($mutant)->{d} }

# The tests that call the mutant's kernel, as GoogleTest filters, the likeliest to notice first.
sub filters_for ($mutant) {
    my $name = curve_of($mutant)->{name};
    if ($mutant->{function} =~ /_ifma_wide_/) {
        return ('WideEdwardsLanes.*', 'EdwardsBatchLanes.*/ifma') if is_edwards($mutant);
        return map { "$_.*/${name}_all" } qw(WideLanes BatchLanes);
    }
    if (is_edwards($mutant)) {
        my ($set, $kernel) = $mutant->{function} =~ /^ecjet_[^_]+_([^_]+)_(\w+)/;
        return $set =~ /^mul/ ? "EdwardsField.*/$set" : "EdwardsLanes.$EDWARDS_LANE_TEST{$kernel}/$set";
    }
    for ($mutant->{file}) {
        return "PrimeField.*/${name}_no_avx2"  if /_kernels_mulx\./;
        return "PrimeField.*/${name}_no_mulx"  if /_kernels_mul\./;
        return "BinaryField.*/${name}_pclmul"  if /_schedule/;
        return 'Divsteps.Assembly*'            if /^divsteps/;
        return 'Divsteps.Pairs*'               if /^divide_pair/;
        return 'Scans.*'                       if /^scan/;
        return 'Montgomery.*/' . s/.*_|\.S//gr if /^montgomery/;
    }
    my ($lanes, $kernel) = $mutant->{function} =~ /_(avx2|ifma)_(\w+)/;
    my $setting = $lanes eq 'ifma' ? 'all' : 'no_ifma';
    return map { "$_/${name}_$setting" } $LANE_TEST{$kernel} // 'LaneBounds.Products', 'LaneField.*';
}

# Nothing unless the mutant is in a fused kernel.
sub fusion_for ($mutant) {
    state %fusions;
    my ($set)  = $mutant->{file} =~ /_kernels_(mulx?)\./ or return;
    my $fusion = $fusions{ $mutant->{file} } //= do {
        my $new = Ecjet::Test::Fusion->new(curve_of($mutant), $set, %functions);
        $new->agrees($_) or die "$_ fails with no mutant\n" for $new->symbols;
        $new;
    };
    return (any { $_ eq $mutant->{function} } $fusion->symbols) ? $fusion : ();
}

sub mutated_body ($mutant) {
    my @code = map { instruction("\t$_") } @{ $mutant->{code} };
    return [map { $_->{line} == $mutant->{line} ? @code : $_ }
            @{ $functions{ $mutant->{function} } }];
}

sub passes ($file, $number, $filter) {
    state($replies, $requests);
    open2($replies, $requests, $server) if !$requests;
    say {$requests} "$file $number $filter";
    chomp(my $reply = <$replies> // 'lost');
    die "$filter is $reply; the check needs a processor with AVX2, ADX and PCLMULQDQ\n"
        if $reply !~ /^(?:survived|noticed)$/;
    return $reply eq 'survived';
}

sub survives ($mutant) {
    state %is_sound;
    if (my $fusion = fusion_for($mutant)) {
        return $fusion->agrees($mutant->{function}, mutated_body($mutant));
    }
    for my $filter (filters_for($mutant)) {
        $is_sound{$filter} ||= passes('-', 0, $filter) || die "$filter fails with no mutant\n";
        return 0 if !passes(@$mutant{qw(file number)}, $filter);
    }
    return $mutant->{file} !~ /_kernels_avx2/ || is_edwards($mutant)
        || Ecjet::Test::Factors::are_masked(mutated_body($mutant));
}

# Each job is a process with a server of its own, which prints the indices of its survivors.
sub survivors_among (@mutants) {
    my (@reports, @survivors);
    for my $job (0 .. $jobs - 1) {
        next if open($reports[$job], '-|') // die "cannot fork: $!\n";
        say for grep { $_ % $jobs == $job && survives($mutants[$_]) } keys @mutants;
        exit;
    }
    for my $report (@reports) {
        push @survivors, <$report>;
        close $report or die "a job failed\n";
    }
    return @mutants[sort { $a <=> $b } @survivors];
}

sub print_counts ($row, %count) {
    printf "%-20s %8s %8s %9s %12s\n", $row,
        map { $count{$_} // 0 } qw(mutants noticed harmless unexplained);
    return;
}

my @mutants = chosen_mutants() or die "no function matches\n";
my (%counts, %reasons);
for my $mutant (survivors_among(@mutants)) {
    my $reason = Ecjet::Test::Harmless::reason(
        $mutant,
        is_edwards($mutant) ? undef : curve_of($mutant)->{p},    # its elements may exceed p
        $functions{ $mutant->{function} } // []
    );
    $mutant->{fate} = $reason ? 'harmless' : 'unexplained';
    $reasons{$reason}++ if $reason;
    printf "SURVIVED %s:%d in %s: %s %s\n", @$mutant{qw(file line function text change)}
        if !$reason;
}
for my $mutant (@mutants) {
    $counts{ serves_p256($mutant) ? $mutant->{file} : 'the other kernels' }{$_}++
        for 'mutants', $mutant->{fate} // 'noticed';
}
print_counts('kernels', map { $_ => $_ } qw(mutants noticed harmless unexplained));
print_counts($_, %{ $counts{$_} }) for sort keys %counts;
printf "%5d harmless: %s\n", $reasons{$_}, $_ for sort keys %reasons;

# The harmless ones show that it is not the instrumentation that fails the tests.
die "no mutant survived, though some change nothing\n" if !%reasons && !defined $pattern;
exit((any { $_->{unexplained} } values %counts) ? 1 : 0);
