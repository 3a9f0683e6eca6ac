#!/usr/bin/env perl
# Usage: declassification.pl PROJECT_ROOT
# Checks that src/ declassifies only through base/secret.h, and that its reasons are exactly those
# in the table of docs/security.md.
use v5.36;
use autodie;
use File::Find qw(find);

sub contents ($path) {
    open my $file, '<', $path;
    my $text = do { local $/ = undef; <$file> };
    close $file;
    return $text;
}

my ($root) = @ARGV;
my (@paths, @problems, %used);
find(sub { push @paths, $File::Find::name if -f }, "$root/src");

for my $path (grep { !m{/base/secret\.h$} } @paths) {
    my $source = contents($path) =~ s{/\*.*?\*/}{}gsr;
    push @problems, "$path makes its own Valgrind requests" if $source =~ /\bVALGRIND_/;
    while ($source =~ /\becjet_(?:declassify|reveal)\s*(\((?:"[^"]*"|[^()"]|(?1))*\))/g) {
        my ($reason) = $1 =~ s/"\s*"//gr =~ /"([^"]+)"\s*\)$/;
        defined $reason ? $used{$reason} = 1 : push @problems, "$path gives no literal reason";
    }
}

my ($table) = contents("$root/docs/security.md") =~ /^\| Reason \|.*\n\|[-|]+\n((?:\|.*\n)+)/m;
my %listed = map { $_ => 1 } ($table // '') =~ /^\| (.+?) \|/gm;
push @problems, 'src/ seems to declassify nothing' if !%used;
push @problems, map { "docs/security.md does not list: $_" } grep { !$listed{$_} } sort keys %used;
push @problems, map { "src/ no longer uses: $_" } grep { !$used{$_} } sort keys %listed;
say for @problems;
exit(@problems ? 1 : 0);
