# Reads and changes ELF files in place, for edits that objcopy cannot make.
#
#   list OBJECT...           prints the names that they export
#   show NAMES OBJECT...     exports the names in that file, though they were hidden
#   weaken NAMES OBJECT...   makes each unique symbol a weak one, except for the names in that file
#   insist OBJECT...         makes their weak references to threads strong ones
#   alias NAMES OBJECT...    hides those names, and exports each as __wrap_NAME
#   retype OBJECT            makes plain data of the constructors that constructors.ld has gathered
#   disown LIBRARY           lowers the case of the symbol versions that it defines or needs, except GLIBC_ and GCC_
use strict;
use warnings;

use constant {PROGBITS => 1, SYMTAB => 2, INIT_ARRAY => 14, FINI_ARRAY => 15};
use constant {VERDEF => 0x6ffffffd, VERNEED => 0x6ffffffe};
use constant {LOCAL => 0, GLOBAL => 1, WEAK => 2, UNIQUE => 10, HIDDEN => 2};

my ($bytes, $order, $is_wide, @sections);

sub unpack_at { my ($at, $form) = @_; return unpack "\@$at ($form)$order", $bytes }
sub pack_at {
  my ($at, $form, @values) = @_;
  my $packed = pack "($form)$order", @values;
  substr($bytes, $at, length $packed) = $packed;
}
sub text_at { return unpack "\@$_[0] Z*", $bytes }

sub load {
  open my $file, '<:raw', $_[0] or die "error: $_[0]: $!\n";
  $bytes = do { local $/; <$file> };
  ($is_wide, $order) = (vec($bytes, 4, 8) == 2, vec($bytes, 5, 8) == 2 ? '>' : '<');
  my ($table, $size, $count, $names) = $is_wide ? unpack_at(40, 'Q x10 S S S') : unpack_at(32, 'L x10 S S S');
  @sections = map {
    my %section = (header => $table + $_ * $size);
    @section{qw(name type offset size link count)} =
      unpack_at($section{header}, $is_wide ? 'L L x16 Q Q L L' : 'L L x8 L L L L');
    \%section;
  } 0 .. $count - 1;
  $_->{name} = text_at($sections[$names]{offset} + $_->{name}) for @sections;
}

sub save {
  open my $file, '>:raw', $_[0] or die "error: $_[0]: $!\n";
  print $file $bytes;
  close $file or die "error: $_[0]: $!\n";
}

sub sections_of { my ($type) = @_; return grep { $_->{type} == $type } @sections }

# The section moves to the end of the file, where it has room to grow.
sub extend {
  my ($section, $more) = @_;
  my $content = substr($bytes, $section->{offset}, $section->{size}) . $more;
  $bytes .= "\0" x (-length($bytes) % 8);
  pack_at($section->{header} + ($is_wide ? 24 : 16), $is_wide ? 'Q Q' : 'L L', length $bytes, length $content);
  $bytes .= $content;
}

sub edit_symbols {
  my ($action, $named, $table) = @_;
  my $texts = $sections[$table->{link}];
  my ($size, $info) = $is_wide ? (24, 4) : (16, 12);
  my ($more_symbols, $more_texts) = ('', '');
  for (my $at = $table->{offset}; $at < $table->{offset} + $table->{size}; $at += $size) {
    my ($kind, $other, $section) = unpack_at($at + $info, 'C C S');
    next if $kind >> 4 == LOCAL;
    my $name = text_at($texts->{offset} + unpack_at($at, 'L'));
    if ($action eq 'list') {
      print "$name\n" if $section && !($other & 3);
    } elsif ($action eq 'weaken') {
      pack_at($at + $info, 'C', WEAK << 4 | $kind & 15) if $kind >> 4 == UNIQUE && !$named->{$name};
    } elsif ($action eq 'insist' && !$section && $kind >> 4 == WEAK && $name =~ /^(__)?pthread_/) {
      pack_at($at, 'L', unpack_at($at, 'L') + 2) if $1;
      pack_at($at + $info, 'C', GLOBAL << 4 | $kind & 15);
    } elsif ($action eq 'show') {
      pack_at($at + $info + 1, 'C', $other & ~3) if $named->{$name};
    } elsif ($action eq 'alias' && $section && $named->{$name}) {
      my $alias = pack("L$order", $texts->{size} + length $more_texts) . substr($bytes, $at + 4, $size - 4);
      # A program may have a --wrap of its own.
      vec($alias, $info, 8) = WEAK << 4 | $kind & 15;
      $more_symbols .= $alias;
      $more_texts .= "__wrap_$name\0";
      pack_at($at + $info + 1, 'C', $other | HIDDEN);
    }
  }
  return if $more_symbols eq '';
  extend($table, $more_symbols);
  extend($texts, $more_texts);
}

sub elf_hash {
  my $hash = 0;
  for my $byte (unpack 'C*', $_[0]) {
    $hash = ($hash << 4) + $byte;
    $hash = ($hash ^ ($hash & 0xf0000000) >> 24) & 0x0fffffff;
  }
  return $hash;
}

sub lower_version {
  my ($section, $name_at, $hash_at) = @_;
  my $at = $sections[$section->{link}]{offset} + unpack_at($name_at, 'L');
  my $name = text_at($at);
  return if $name =~ /^(GLIBC|GCC)_/;
  substr($bytes, $at, length $name) = lc $name;
  pack_at($hash_at, 'L', elf_hash(lc $name));
}

sub disown {
  for my $section (sections_of(VERDEF)) {
    my $at = $section->{offset};
    for (1 .. $section->{count}) {
      my ($first, $next) = unpack_at($at + 12, 'L L');
      lower_version($section, $at + $first, $at + 8);
      $at += $next;
    }
  }
  for my $section (sections_of(VERNEED)) {
    my $at = $section->{offset};
    for (1 .. $section->{count}) {
      my ($count, $first, $next) = unpack_at($at, 'x2 S x4 L L');
      my $need = $at + $first;
      for (1 .. $count) {
        lower_version($section, $need + 8, $need);
        $need += unpack_at($need + 12, 'L');
      }
      $at += $next;
    }
  }
}

sub retype {
  for my $section (sections_of(INIT_ARRAY), sections_of(FINI_ARRAY)) {
    pack_at($section->{header} + 4, 'L', PROGBITS) if $section->{name} =~ /^\.data/;
  }
}

my $action = shift;
my $on_whole_file = {disown => \&disown, retype => \&retype}->{$action};
my %named;
if ($action =~ /^(show|weaken|alias)$/) {
  open my $names, '<', shift or die "error: the names for $action: $!\n";
  chomp, $named{$_} = 1 while <$names>;
}
for my $path (@ARGV) {
  load($path);
  if ($on_whole_file) { $on_whole_file->() } else { edit_symbols($action, \%named, $_) for sections_of(SYMTAB) }
  save($path) if $action ne 'list';
}
