/* The workloads as hand-written scalar C, one call through a pointer per entity and no engine: the limit.
 * Usage: peer WORKLOAD ENTITIES TICKS. Prints seconds and the last entity's result. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    float x, y, z;
} vec;
typedef struct {
    double k, result, hp, timer, side;
    vec p, v, position;
    float yaw;
    int peer;
} entity;
typedef struct {
    int to;
    double amount;
} event;

static event *sent;
static int sent_count;

static vec add(vec a, vec b)
{
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static vec scale(vec a, float s)
{
    return (vec){a.x * s, a.y * s, a.z * s};
}
static vec sub(vec a, vec b)
{
    return add(a, scale(b, -1));
}
static float length(vec a)
{
    return sqrtf(a.x * a.x + a.y * a.y + a.z * a.z);
}

static void compute(entity *e)
{
    double x = e->result + e->k, y = 1;
    for (int i = 0; i < 500; i++) {
        x = x * 0.999 + i * 0.25;
        if (x > 1000)
            x -= 997;
        else
            y = y * 0.5 + x;
    }
    e->result = x + y * 0.001;
}

static void vectors(entity *e)
{
    vec target = {0, 0, (float)(e->k * 0.01)}, a = e->p, b = e->v;
    for (int i = 0; i < 100; i++) {
        vec d = sub(target, a);
        d = scale(d, 1 / length(d));
        b = add(add(scale(b, 0.9f), scale(d, 0.05f)), scale((vec){-d.z, 0, d.x}, 0.08f));
        a = add(a, scale(b, 0.1f));
    }
    e->p = a;
    e->v = b;
    e->result = length(sub(a, target));
}

static double fib(double n)
{
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

static void calls(entity *e)
{
    volatile double depth = 10; /* keeps the compiler from folding fib away */
    double items[50], low = 0, high = 0;
    for (int i = 0; i < 50; i++)
        items[i] = i * 2 + e->k;
    for (int i = 0; i < 50; i++) {
        if (items[i] > 120)
            high += items[i];
        else
            low += 1;
    }
    e->result += high + low + fib(depth);
}

static void gameplay(entity *e)
{
    if (++e->timer >= 90 + (int)e->k % 50) {
        e->timer = 0;
        e->side = -e->side;
        e->hp -= 10;
    }
    vec way = sub((vec){0, 0, (float)e->side * 20}, e->position);
    float far = length(way), reach = 4 / 60.0f;
    e->position = add(e->position, scale(way, far <= reach ? 1 : reach / far));
    e->yaw += 90 / 60.0f;
    if (e->position.z > 3.03 && e->hp < 100)
        e->hp += 0.125;
    e->result = e->hp + e->position.z;
}

static void events(entity *e)
{
    sent[sent_count++] = (event){e->peer, e->k};
}
static void counter(entity *e)
{
    e->result += 1;
}

static void run(entity *all, int count, int ticks, void (*volatile tick)(entity *))
{
    while (ticks--) {
        for (int i = 0; i < sent_count; i++)
            all[sent[i].to].result += sent[i].amount;
        sent_count = 0;
        for (int i = 0; i < count; i++)
            tick(&all[i]);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*tick)(entity *);
    } known[] = {
        {"compute", compute},   {"vectors", vectors}, {"calls", calls},
        {"gameplay", gameplay}, {"events", events},   {"counter", counter},
    };
    for (size_t w = 0; argc == 4 && w < sizeof known / sizeof *known; w++) {
        if (strcmp(known[w].name, argv[1]) != 0)
            continue;
        int count = (int)strtol(argv[2], NULL, 10), ticks = (int)strtol(argv[3], NULL, 10);
        entity *all = calloc(count, sizeof *all);
        sent = calloc(count, sizeof *sent);
        for (int k = 0; k < count; k++)
            all[k] = (entity){.k = k, .hp = 100, .side = 1, .p = {5, 0, 0}, .peer = (k + 1) % count};
        run(all, count, 1, known[w].tick);
        clock_t start = clock();
        run(all, count, ticks, known[w].tick);
        printf("%.6f %.17g\n", (double)(clock() - start) / CLOCKS_PER_SEC, all[count - 1].result);
        free(all);
        free(sent);
        return 0;
    }
    return 2;
}
