# Prints the CVEs that Debian's changes to this upstream version fix.
# The arguments are the changelog, a list of the applied patches, and a list of those left out.
#
# A false claim would hide a flaw from a scanner. So a CVE that is only mentioned, in a patch's description or in
# the changelog, is dropped if a patch for it is left out, or if the changelog casts doubt on its fix.
use strict;
use warnings;

my ($changelog, $applied, $left_out) = map { text_of($_) } @ARGV;
my (%named, %mentioned, %doubted);

sub text_of {
    open my $file, '<', $_[0] or die "error: $_[0]: $!\n";
    local $/;
    return <$file> // '';
}

sub cves_in { return map { uc } $_[0] =~ /(?<![a-z])(CVE-\d{4}-\d{4,})/gi }
sub description_of { return text_of($_[0]) =~ s/^(?:diff |Index: |--- \S).*//msr }

for my $patch (split /\n/, $applied) {
    $named{$_} = 1 for cves_in($patch);
    $mentioned{$_} = 1 for cves_in(description_of($patch));
}
$doubted{$_} = 1 for map { cves_in($_ . ' ' . description_of($_)) } split /\n/, $left_out;

my $this_upstream;
for my $entry (split /^(?=\S+ \()/m, $changelog) {
    my ($upstream) = $entry =~ /\A\S+ \((.*?)-[^-]*?\)/ or last;
    last if $upstream ne ($this_upstream //= $upstream);
    for my $item (split /^\s+[*+-] /m, $entry) {
        my $is_doubt = $item =~ /\b(?:revert|unfixed|not\s+(?:yet\s+)?(?:been\s+)?(?:fix|address|affect|appli)|no\s+fix|partial|
                                    (?:drop|remove|disable)\w*\s.*\b(?:patch|fix))/isx;
        ($is_doubt ? \%doubted : \%mentioned)->{$_} = 1 for cves_in($item);
    }
}

$named{$_} = 1 for grep { !$doubted{$_} } keys %mentioned;
print "$_\n" for sort keys %named;
