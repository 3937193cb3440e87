// A game of No Choice that makes the mistake named in FAULT.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAULT ""
#define HAS(name) (strcmp(FAULT, name) == 0)

struct Card {
    char value[3], suit[2];
};

struct Player {
    char name[99];
    int size;
    struct Card pile[53];
};

static struct Player players[52];
static int count;

static int rank(const struct Player* player) {
    const char* values = HAS("ace-high")         ? "234567891JQKA"
                         : HAS("as-text")        ? "123456789AJKQ"
                         : HAS("swap-ace-and-2") ? "2A34567891JQK"
                                                 : "A234567891JQK";
    const char* suits = HAS("suits-reversed") ? "SHDC" : HAS("swap-clubs-and-diamonds") ? "DCHS" : "CDHS";
    int value = strchr(values, player->pile[0].value[0]) - values;
    int suit = HAS("no-suits") ? 0 : strchr(suits, player->pile[0].suit[0]) - suits;
    int rank = HAS("suit-first") ? suit * 13 + value : value * 4 + suit;
    return HAS("lowest-wins") ? -rank : rank;
}

static void flip(struct Player* player) {
    player->pile[player->size] = player->pile[0];
    memmove(player->pile, player->pile + 1, player->size * sizeof(struct Card));
}

// Returns whether the round could be played.
static int play_round(void) {
    struct Player *loser = NULL, *winner = NULL;
    int playing = 0;
    for (struct Player* player = players; player < players + count; player++) {
        assert(player->size > 0 || !HAS("flips-from-empty"));
        if (player->size > 0) {
            playing++;
            loser = !loser || rank(player) < rank(loser) ? player : loser;
            winner = !winner || rank(player) >= rank(winner) ? player : winner;
        }
    }
    if (playing < (HAS("play-on") ? 2 : count)) {
        return 0;
    }
    for (struct Player* player = winner; HAS("winner-by-name") && player > players;) {
        player--;
        winner = strcmp(player->name, winner->name) == 0 ? player : winner;
    }
    for (struct Player* player = players; player < players + count; player++) {
        if (!HAS("bystanders-wait") || player == loser || player == winner) {
            flip(player);
        }
    }
    struct Card card = loser->pile[--loser->size];
    printf("%s gives %s%s to %s\n", loser->name, card.value, card.suit, winner->name);
    int place = winner->size++;
    if (HAS("won-first")) {
        winner->pile[place] = winner->pile[place - 1];
        place--;
    }
    winner->pile[place] = card;
    return 1;
}

static int by_name(const void* one, const void* other) { return strcmp(one, other); }

int main(void) {
    long rounds;
    scanf("%ld %d", &rounds, &count);
    for (struct Player* player = players; player < players + count; player++) {
        scanf("%98s %d", player->name, &player->size);
        for (int i = 0; i < player->size; i++) {
            scanf("%2s %1s", player->pile[i].value, player->pile[i].suit);
        }
        player->size = HAS("holds-26") && player->size > 26 ? 26 : player->size;
    }
    count = HAS("two-players") ? 2 : count;
    rounds += rounds == 0 && HAS("do-while");
    while (rounds > 0 && play_round()) {
        rounds--;
    }
    if (HAS("by-name")) {
        qsort(players, count, sizeof *players, by_name);
    }
    for (struct Player* player = players; player < players + count; player++) {
        if (player->size > 0 || !HAS("hides-empty")) {
            printf("%s [", player->name);
            for (int i = 0; i < player->size; i++) {
                printf("%s%s%s", i > 0 ? "," : "", player->pile[i].value, player->pile[i].suit);
            }
            printf("]\n");
        }
    }
    return 0;
}
