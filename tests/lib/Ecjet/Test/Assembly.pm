# Reads the assembly that asm/ prints.
package Ecjet::Test::Assembly;
use v5.36;
use Carp     qw(croak);
use Exporter qw(import);

our @EXPORT_OK = qw(lines_of parse instruction functions_of);

sub lines_of ($path) {
    open my $file, '<', $path or croak "$path: $!";
    chomp(my @lines = <$file>);
    close $file;
    return @lines;
}

# An instruction's mnemonic and operands. A local label is the mnemonic `label`. Else nothing.
sub parse ($line) {
    if (my ($label) = $line =~ /^(\.L\w+):$/) { return (label => $label) }
    my ($mnemonic, $operands) = $line =~ /^\t([a-z]\w*) ?(.*)$/ or return;
    return ($mnemonic, split /, /, $operands);
}

# The same as { mnemonic, operands }, with these further members.
sub instruction ($line, %more) {
    my ($mnemonic, @operands) = parse($line) or return;
    return { mnemonic => $mnemonic, operands => \@operands, %more };
}

# Each function's symbol, with its instructions. Each has its `line`, counted from 1.
sub functions_of (@lines) {
    my (%functions, $body);
    for my $i (keys @lines) {
        if (my ($symbol) = $lines[$i] =~ /^(ecjet_\w+):$/) { $body = $functions{$symbol} = [] }
        push @$body, instruction($lines[$i], line => $i + 1) if $body;
    }
    return %functions;
}

1;
