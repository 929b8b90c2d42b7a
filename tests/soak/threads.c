// Threads that share a scene, a prepared shape and a region must each get what one thread gets.
#include "soak/workload.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 4 };

typedef struct worker {
  const world *world;
  uint64_t hash;
  pthread_t thread;
} worker;

static void *work(void *argument) {
  worker *self = argument;
  for (int part = 0; part < WORKLOAD_PARTS; part++)
    self->hash = run_workload(self->world, part, self->hash);
  return NULL;
}

// The lone run comes last, lest it fill some cache that the threads would otherwise race to fill.
static bool threads_agree(const world *w) {
  worker workers[THREADS];
  int started = 0;
  for (; started < THREADS; started++) {
    workers[started] = (worker){.world = w};
    if (pthread_create(&workers[started].thread, NULL, work, &workers[started])) break;
  }
  for (int i = 0; i < started; i++) pthread_join(workers[i].thread, NULL);
  worker alone = {.world = w};
  work(&alone);
  int agreeing = 0;
  for (int i = 0; i < started; i++) agreeing += workers[i].hash == alone.hash;
  return agreeing == THREADS;
}

int main(void) {
  // Small and large scenes, under each history.
  static const int seeds[] = {0, 1, 10, 17, 18, 19};
  for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
    world *w = world_create(seeds[i]);
    bool agree = threads_agree(w);
    world_destroy(w);
    if (agree) continue;
    (void)fprintf(stderr, "threads disagree in world %d\n", seeds[i]);
    return 1;
  }
  printf("%d threads agree\n", THREADS);
  return 0;
}
