# Reads the commands of a build, and prints a makefile that compiles their C files a few dozen to a process.
# The build then finds those objects made. Clang takes longer to start than to compile one file of a libc:
#
#     clang -O2 -c -o obj/a.o src/a.c                clang -cc1 -O2 ... src/a.c src/b.c
#     clang -O2 -c -o obj/b.o src/b.c      become    mv src/a.o obj/a.o; mv src/b.o obj/b.o
#
# Only its front end takes several files in one process, and that writes each object beside its source.
use strict;
use warnings;

my $batch_size = 40;
my (%jobs, %last_with, @batches);
while (<STDIN>) {
    my ($command, $object, $source) = m{^(\S*clang\s.*?)\s+(?:-c -o|-o) (\S+) (?:-c )?(\S+\.c)$} or next;
    push @{$jobs{$command}}, [$source, $object];
}

for my $command (sort keys %jobs) {
    my @jobs = @{$jobs{$command}};
    next if @jobs == 1;
    my ($front_end) = `$command -### -c -xc /dev/null -o unused 2>&1` =~ /^ (.*"-cc1".*) "-o" "unused" "-x" "c" /m
        or die "error: Clang does not say how it would compile: $command\n";
    # Bitcode would get another name.
    next if $front_end !~ /"-emit-obj"/;
    $front_end =~ s/"-main-file-name" "null"//;
    $front_end =~ s/\$/\$\$/g;
    while (my @batch = splice @jobs, 0, $batch_size) {
        my $name = 'batch-' . @batches;
        my @sources = map { $_->[0] } @batch;
        # Two batches that share a source would write the same object file, so one waits for the other.
        my @earlier = grep { defined } @last_with{@sources};
        $last_with{$_} = $name for @sources;
        my @moves = map { ($_->[0] =~ s/c$/o/r, $_->[1]) } @batch;
        my %folders = map { ($_->[1] =~ s{[^/]*$}{.}r, 1) } @batch;
        print "$name: @earlier\n\t\@mkdir -p @{[sort keys %folders]}\n\t\@$front_end -x c @sources\n";
        print "\t\@perl -e 'rename shift, shift or die \$\$! while \@ARGV' @moves\n";
        push @batches, $name;
    }
}
print "all: @batches\n";
