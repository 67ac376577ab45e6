# Copies a patch without its changes to the files that the arguments' patterns match, or that lie below one.
# The description goes too, so nothing is left of a patch that only changes such files.
use strict;
use warnings;

my %wildcards = ('**/' => '(?:.*/)?', '**' => '.*', '*' => '[^/]*', '?' => '[^/]', '[!' => '[^', '[' => '[', ']' => ']');
my @patterns = map { s{(\*\*/?|\[!?|[]*?])|([^\w-])}{defined $1 ? $wildcards{$1} : "\\$2"}ger } @ARGV;

local $/;
for my $part (split /^(?=diff --git |--- \S.*\n\+\+\+ \S)/m, <STDIN> // '') {
    my ($old, $new) = $part =~ /\Adiff --git (\S+) (\S+)/ ? ($1, $2) : $part =~ /\A--- (\S+).*\n\+\+\+ (\S+)/ or next;
    my $path = ($new eq '/dev/null' ? $old : $new) =~ s{^[^/]*/}{}r;
    print $part unless grep { $path =~ m{^$_(?:/|$)} } @patterns;
}
