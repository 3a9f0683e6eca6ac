# Reads a curve's parameter file: `key = value` lines and # comments.
package Ecjet::Curve;
use v5.36;
use File::Basename qw(basename dirname);
use Math::BigInt;

# Returns `id` (the file's stem, used in symbols), `name`, `is_binary` and the numbers. A binary
# curve's file gives a `polynomial`, which becomes `p`, and an Edwards curve's `d` for `a` and `b`. A
# `model` becomes the curve in that file.
sub read_file ($path) {
    open my $file, '<', $path or die "$path: $!\n";
    my @lines = grep { !/^\s*(?:#|$)/ } <$file>;
    close $file;

    my %curve = (id => basename($path, '.txt'));
    for my $line (@lines) {
        my ($key, $value) = $line =~ /^(\w+) = (.+?)\s*$/ or die "$path: cannot read: $line\n";
        my $is_text = $key =~ /^(?:name|aliases|model)$/;
        $curve{$key} = $is_text ? $value : Math::BigInt->from_hex($value =~ s/ //gr);
        die "$path: $key is not hexadecimal\n" if !$is_text && $curve{$key}->is_nan;
    }
    $curve{is_binary} = defined $curve{polynomial};
    $curve{p} //= delete $curve{polynomial};
    defined $curve{$_} or die "$path: $_ is missing\n" for qw(name p x y n h), $curve{d} ? () : qw(a b);
    $curve{model} &&= read_file(dirname($path) . "/$curve{model}.txt");
    return \%curve;
}

1;
