/* Plays any game, by the turn's seed. A real bot would bring a JSON library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number of objects in the list that opens at `text`. No string in it may hold a bracket. */
static int length(const char *text) {
  int objects = 0, depth = 0;
  do {
    if (*text == '{' && depth == 1) objects++;
    if (*text == '{' || *text == '[') depth++;
    if (*text == '}' || *text == ']') depth--;
    text++;
  } while (depth > 0);
  return objects;
}

static const char *after(const char *line, const char *key) {
  return strstr(line, key) + strlen(key);
}

int main(void) {
  char *line = NULL;
  size_t room = 0;
  while (getline(&line, &room, stdin) > 0) {
    long long seed = atoll(after(line, "\"seed\":"));
    printf("%lld\n", seed % length(after(line, "\"legal_moves\":")));
    fflush(stdout);
  }
}
