// Indexes the words of a text, and says where one of them occurs.
// Usage: index FILE WORD

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum style { LOWER, CAPITALISED };

struct mention {
  bool starts_line;
  struct mention *next;
  int line;
  long offset;
  enum style style;
  int in_quotes;
  bool ends_line;
};

struct reader {
  int line;
  FILE *file;
  bool in_quotes;
  long offset;
  bool at_start;
};

struct word {
  struct word *next;
  struct mention *mentions;
  char text[32];
};

static struct word *words;

static void *allocate(size_t size) {
  void *block = calloc(1, size);
  if (!block)
    abort();
  return block;
}

static struct word *find(const char *text) {
  for (struct word *w = words; w; w = w->next)
    if (strcmp(w->text, text) == 0)
      return w;
  struct word *w = allocate(sizeof *w);
  snprintf(w->text, sizeof w->text, "%s", text);
  w->next = words;
  return words = w;
}

// Returns the character after the word that starts with c.
static int read_word(struct reader *r, int c) {
  struct mention *m = allocate(sizeof *m);
  m->line = r->line;
  m->offset = r->offset;
  m->starts_line = r->at_start;
  m->in_quotes = r->in_quotes;
  m->style = isupper(c) ? CAPITALISED : LOWER;

  char text[sizeof words->text] = "";
  for (size_t n = 0; isalpha(c); c = getc(r->file), ++r->offset)
    if (n + 1 < sizeof text)
      text[n++] = (char)tolower(c);
  m->ends_line = c == '\n';
  r->at_start = false;

  struct word *w = find(text);
  m->next = w->mentions;
  w->mentions = m;
  return c;
}

int main(int argc, char **argv) {
  struct reader r = {1, argc == 3 ? fopen(argv[1], "r") : NULL, false, 0, true};
  if (!r.file) {
    fputs("usage: index FILE WORD\n", stderr);
    return 2;
  }
  for (int c; (c = getc(r.file)) != EOF; ++r.offset) {
    if (isalpha(c))
      c = read_word(&r, c);
    r.in_quotes ^= c == '"';
    r.at_start |= c == '\n';
    r.line += c == '\n';
  }
  for (struct mention *m = find(argv[2])->mentions; m; m = m->next)
    printf("line %d, byte %ld%s%s%s%s\n", m->line, m->offset,
           m->style == CAPITALISED ? ", capitalised" : "",
           m->in_quotes ? ", quoted" : "", m->starts_line ? ", first" : "",
           m->ends_line ? ", last" : "");
}
