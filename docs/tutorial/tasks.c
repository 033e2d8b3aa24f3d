/* An engine that knows only "N tasks", with two bugs. Build it with: cc -o tasks tasks.c
   `./tasks 500` plays 500 games and prints them for `crew audit`.
   `./tasks` answers `crew conform`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- The engine. A card is 10 * suit + rank, and suit 4 is the rockets. ---- */

enum { OPEN, WON, LOST, ILLEGAL, CARDS = 45, NOBODY = -1 };

typedef struct {
  int seats, leader, result, tasks, played;
  int holder[CARDS], owner[CARDS], trick[5];
} Game;

void clear(Game *g, int seats) {
  *g = (Game){.seats = seats};
  for (int c = 0; c < CARDS; c++) g->holder[c] = g->owner[c] = NOBODY;
}

void give(Game *g, int card, int seat) {
  g->holder[card] = seat;
  if (card == 44) g->leader = seat;
}

int over(Game *g) { return g->played == 40 / g->seats * g->seats; }

int may_play(Game *g, int card) {
  int place = g->played % g->seats, seat = (g->leader + place) % g->seats;
  if (over(g) || g->holder[card] != seat) return 0;
  for (int c = 0; place && c < CARDS; c++)
    if (g->holder[c] == seat && c / 10 == g->trick[0] / 10) return card / 10 == c / 10;
  return 1;
}

int beats(int card, int best) {
  if (best / 10 == 4) return 0;
  return card / 10 == 4 || (card / 10 == best / 10 && card > best);
}

void play(Game *g, int card) {
  g->holder[card] = NOBODY;
  g->trick[g->played++ % g->seats] = card;
  if (g->played % g->seats) return;
  int best = 0;
  for (int i = 1; i < g->seats; i++)
    if (beats(g->trick[i], g->trick[best])) best = i;
  g->leader = (g->leader + best) % g->seats;
  for (int i = 0; i < g->seats && g->result == OPEN; i++) {
    int owner = g->owner[g->trick[i]];
    if (owner > 0 && owner != g->leader) g->result = LOST;
    if (owner != NOBODY) g->tasks--;
  }
  if (g->result == OPEN) g->result = !g->tasks ? WON : over(g) ? LOST : OPEN;
}

/* ---- Spelling. ---- */

const char SUITS[] = "PBGYR", *RESULTS[] = {"open", "won", "lost", "illegal"};

void put_card(int card, int comma) { printf("%s\"%c%d\"", comma ? "," : "", SUITS[card / 10], card % 10); }

/* ---- The log. ---- */

int below(int limit) {
  static unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (state >> 33) % limit;
}

void print_a_game(int id) {
  Game g;
  int card, tasks = 1 + below(3);
  clear(&g, 4);
  printf("{\"id\":%d,\"hands\":[", id);
  for (int n = 0; n < 40; n++) {
    do card = below(CARDS); while (card % 10 == 0 || g.holder[card] != NOBODY);
    give(&g, card, n / 10);
    printf("%s", n % 10 ? "" : n ? "],[" : "[");
    put_card(card, n % 10);
  }
  printf("]],\"tasks\":[");
  for (; g.tasks < tasks; g.tasks++) {
    do card = below(40); while (card % 10 == 0 || g.owner[card] != NOBODY);
    g.owner[card] = (g.leader + g.tasks) % g.seats;
    printf("%s{\"owner\":%d,\"card\":", g.tasks ? "," : "", g.owner[card]);
    put_card(card, 0);
    printf("}");
  }
  printf("],\"moves\":[");
  while (!over(&g)) {
    do card = below(CARDS); while (!may_play(&g, card));
    put_card(card, g.played);
    play(&g, card);
  }
  printf("],\"expect\":{\"result\":\"%s\"}}\n", RESULTS[g.result]);
}

/* ---- The adapter. It picks values out of the line, where yours would use a JSON library. ---- */

char *after(char *text, char *key) { return strstr(text, key) + strlen(key); }
int card_at(char *quote) { return 10 * (strchr(SUITS, quote[1]) - SUITS) + quote[2] - '0'; }

void judge(char *line) {
  Game g;
  clear(&g, 0);
  for (char *p = after(line, "\"hands\""); p[-1] != ']' || *p != ']'; p++)
    if (*p == '[') g.seats += p[1] == '"';
    else if (*p == '"') give(&g, card_at(p), g.seats - 1), p += 3;
  for (char *p = line; (p = strstr(p, "\"card\"")); p++, g.tasks++)
    g.owner[card_at(strchr(p + 6, '"'))] = atoi(after(p, "\"owner\":"));
  for (char *p = after(line, "\"moves\""); *p != ']' && g.result == OPEN; p++)
    if (*p == '"') {
      if (may_play(&g, card_at(p))) play(&g, card_at(p));
      else g.result = ILLEGAL;
      p += 3;
    }
  printf("\"result\":\"%s\",\"legal\":[", RESULTS[g.result]);
  for (int card = 0, n = 0; card < CARDS; card++)
    if (may_play(&g, card)) put_card(card, n++);
  printf("]");
}

void answer(char *line) {
  printf("{\"id\":%d,", atoi(after(line, "\"id\":")));
  if (strstr(line, "\"hello\"")) printf("\"name\":\"tasks\",\"tasks\":10,\"players\":[3,4,5]");
  else judge(line);
  printf("}\n");
  fflush(stdout);
}

/* ---- Either of them. ---- */

int main(int count, char **words) {
  static char line[1 << 16];
  for (int id = 1; count > 1 && id <= atoi(words[1]); id++) print_a_game(id);
  while (count == 1 && fgets(line, sizeof line, stdin)) answer(line);
}
