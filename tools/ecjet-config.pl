#!/usr/bin/env perl
# Usage: ecjet-config MODULE [BASE]
# Prints an OpenSSL configuration that includes BASE, by default the system's, and then turns on the
# provider in the file MODULE. It adds to the sections that BASE names, so BASE stays in force.
use v5.36;
use File::Spec;

sub refuse ($reason) {
    say {*STDERR} "ecjet-config: $reason";
    exit 1;
}

sub system_configuration () {
    open my $answer, '-|', qw(openssl version -d) or refuse "cannot run openssl: $!";
    my ($folder) = (<$answer> // '') =~ /"(.*)"/ or refuse 'openssl does not name its folder';
    close $answer;
    return "$folder/openssl.cnf";
}

# Fills $settings->{section}{name}. An included file continues the current section, as in OpenSSL.
sub read_settings ($settings, $path, $section, $depth = 0) {
    refuse "$path is included too deeply" if $depth > 20;
    if (-d $path) {
        opendir my $folder, $path or refuse "$path: $!";
        $section = read_settings($settings, "$path/$_", $section, $depth + 1)
            for grep { /\.(?:cnf|conf)$/i } readdir $folder;
        return $section;
    }
    open my $file, '<', $path or return $section;    # OpenSSL skips it too
    my $text = do { local $/ = undef; <$file> };
    close $file;
    for my $line (split /\r?\n/, $text =~ s/\A\xef\xbb\xbf|\\\r?\n//gr) {
        $line =~ s/("[^"]*"|'[^']*'|\\.)|#.*/$1 \/\/ ''/ge;
        if (my ($name) = $line =~ /^\s*\[\s*(.*?)\s*\]/) {
            $section = $name;
        } elsif (my ($included) = $line =~ /^\s*\.include[\s=]+"?(.*?)"?\s*$/) {
            $section = read_settings($settings, $included, $section, $depth + 1);
        } elsif (my ($owner, $key, $value) = $line =~ /^\s*(?:(\w+)::)?(\S+?)\s*=\s*(.*?)\s*$/) {
            $settings->{ $owner // $section }{$key} = $value =~ s/^(["'])(.*)\1$/$2/r;
        }
    }
    return $section;
}

sub escaped ($path) { return File::Spec->rel2abs($path) =~ s{([^\w/.+-])}{\\$1}gr }

sub is_active ($settings, $section) {
    return ($settings->{$section}{activate} // 'no') !~ /^(?:0|no|false|off)$/i;
}

my ($module, $base) = @ARGV;
if (@ARGV < 1 || @ARGV > 2 || $module =~ /^-/) {
    say {*STDERR} 'Usage: ecjet-config MODULE [BASE]';
    exit 2;
}
-f $module or refuse "$module is not a file";
refuse "$base is not a readable file" if defined $base && !(-f $base && -r _);
$base //= system_configuration();

my %settings;
read_settings(\%settings, $base, 'default');
my @lines = ('# Made by ecjet-config. Make it again if the included file changes its providers or properties.');
push @lines, '.include ' . escaped($base) if -e $base;

# The section that this setting names. If there is none, it is added.
my $section_named_by = sub ($section, $key) {
    my $name = $settings{$section}{$key};
    refuse "$base computes its $key; turn the provider on by hand" if ($name // '') =~ /\$/;
    push @lines, "\n[$section]", "$key = ecjet_$key" if !defined $name;
    return $name // "ecjet_$key";
};
my $init       = $section_named_by->('default', 'openssl_conf');
my $providers  = $section_named_by->($init,     'providers');
my $algorithms = $section_named_by->($init,     'alg_section');

# Activating any provider stops OpenSSL from loading the default one by itself.
push @lines, "\n[$providers]", 'ecjet = ecjet_provider';
push @lines, 'default = ecjet_default', "\n[ecjet_default]", 'activate = 1'
    if !grep { is_active(\%settings, $_) } values %{ $settings{$providers} };
push @lines, "\n[ecjet_provider]", 'module = ' . escaped($module), 'activate = 1';

# A query cannot name two providers, so a choice that the base makes stands.
my $earlier = $settings{$algorithms}{default_properties} // '';
if ($earlier !~ /\bprovider\b/i) {
    my $prefix = $earlier eq '' ? '' : "\${${algorithms}::default_properties},";
    push @lines, "\n[$algorithms]", "default_properties = $prefix?provider=ecjet";

    # The line above would undo this older setting, unless it comes again afterwards.
    push @lines, "fips_mode = \${${algorithms}::fips_mode}" if defined $settings{$algorithms}{fips_mode};
} elsif ($earlier !~ /provider\s*=\s*["']?ecjet/) {
    say {*STDERR} "ecjet-config: $base already prefers a provider, so ecjet will not be chosen";
}
say for @lines;
