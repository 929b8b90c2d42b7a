// Random scenes on small lattices, where ties are common, at awkward scales and with near misses.
#ifndef TESTS_SUPPORT_LATTICE_H
#define TESTS_SUPPORT_LATTICE_H

#include "reference/model.h"
#include "support/random.h"

typedef enum lattice_style {
  LATTICE_WHOLE,
  LATTICE_TENTHS,
  LATTICE_THIRDS,
  LATTICE_FAR,    // Small steps, 1e6 to 9e14 from the origin.
  LATTICE_TINY,   // Near 1e-30.
  LATTICE_HUGE,   // Near 1e15.
  LATTICE_NUDGED, // Whole numbers, some moved by an ulp.
  LATTICE_UNEVEN, // Whole numbers, a few flung far away.
  LATTICE_FREE,   // No lattice at all.
  LATTICE_STYLES
} lattice_style;

// Position i, from 0 to `size`, is at origin + i * step / parts.
typedef struct lattice {
  rng random;
  lattice_style style;
  sl_vec2 origin;
  double step, parts;
  int size;
  int reach; // How many steps an obstacle spans.
  bool circles;
} lattice;

// The style is the seed's remainder by LATTICE_STYLES.
lattice lattice_of(uint64_t seed, int size);

bool one_in(lattice *l, int n);
// Up to two doubles either way, but never to a size below 1e-30.
double lattice_nudge(lattice *l, double value);
double lattice_length(lattice *l, int steps);
sl_vec2 lattice_point(lattice *l);
double lattice_angle(lattice *l);
// A grid turns by quarters where there are ties, since at other angles its edges are blurred.
double lattice_turn(lattice *l, const model_obstacle *obstacle);

figure lattice_figure(lattice *l, sl_shape_kind kind);
sl_shape_kind lattice_kind(lattice *l);
void lattice_obstacle(lattice *l, model_obstacle *obstacle);
void lattice_model(lattice *l, size_t count, model *m);

enum { CROWDS = 9 };
// Makes a lattice and a full model on it, of the family that is the seed's remainder by CROWDS.
void lattice_crowd(uint64_t seed, lattice *l, model *m);

#endif
