#!/usr/bin/env perl
# tidy-units.pl COMPILE_COMMANDS FOLDER
# Writes FOLDER/compile_commands.json with one command for each C and C++ file, and prints the
# files. The tests compile a source several ways, and clang-tidy would repeat its work for each.
use strict;
use warnings;
use autodie;
use JSON::PP qw(decode_json encode_json);

# Generated files only instantiate templates. These curves reach every line of those.
sub is_checked {
    my ($file) = @_;
    return 0 if $file !~ /[.](?:c|cc|cpp)\z/ || $file =~ /assembly_symbols|_kernels_rendered/;
    return 1 if $file !~ m{/generated/([^/]+)\z};
    my $name = $1;
    return $name =~ /\A(?:ecjet_)?(?:p256|c25519|p224_mul[.]|secp256k1_mulx|bp256r1_mul[.]|k233|b283)(?!_tables)/;
}

my ($database, $folder) = @ARGV;

open my $in, '<', $database;
my $commands = decode_json(do { local $/ = undef; <$in> });
close $in;

my %seen;
my @units = grep { is_checked($_->{file}) && !$seen{ $_->{file} }++ } @{$commands};

open my $out, '>', "$folder/compile_commands.json";
print {$out} encode_json(\@units);
close $out;

binmode STDOUT, ':encoding(UTF-8)';
print "$_->{file}\n" for @units;
