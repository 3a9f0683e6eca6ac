#!/usr/bin/env perl
# tidy-units.pl COMPILE_COMMANDS FOLDER
# Writes FOLDER/compile_commands.json with one command for each C and C++ file, and prints the
# files. The tests compile a source several ways, and clang-tidy would repeat its work for each.
use strict;
use warnings;
use autodie;
use JSON::PP qw(decode_json encode_json);

my ($database, $folder) = @ARGV;

open my $in, '<', $database;
my $commands = decode_json(do { local $/ = undef; <$in> });
close $in;

my %seen;
my @units = grep { $_->{file} =~ /[.](?:c|cc|cpp)\z/ && !$seen{ $_->{file} }++ } @{$commands};

open my $out, '>', "$folder/compile_commands.json";
print {$out} encode_json(\@units);
close $out;

binmode STDOUT, ':encoding(UTF-8)';
print "$_->{file}\n" for @units;
