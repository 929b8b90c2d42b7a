// light, cast, sees and view, on maps whose answers can be worked out by hand.
#include "shell.h"

TOOL_SUITE(questions);

static void write_named_level(void) {
  write_file("named.geojson",
             "{\"type\":\"FeatureCollection\",\"features\":["
             "{\"type\":\"Feature\",\"properties\":{\"name\":\"a \\\"b\\\" <é>\"},\"geometry\":"
             "{\"type\":\"LineString\",\"coordinates\":[[5,-50],[5,50]]}},"
             "{\"type\":\"Feature\",\"properties\":{\"name\":\"pillar\",\"radius\":1},\"geometry\":"
             "{\"type\":\"Point\",\"coordinates\":[9,0]}},"
             "{\"type\":\"Feature\",\"properties\":{\"name\":\"guard\",\"angle\":180,\"fov\":90,"
             "\"range\":2},\"geometry\":{\"type\":\"Point\",\"coordinates\":[20,0]}}]}");
}

TEST(questions, light) {
  json_t *lit = ask("sightline light room.wkt --at 5,2 --json");
  // The box and its shadow are a trapezium from 2 wide at y = 4 to 8 wide at y = 10.
  expect_near(lit, "area", 100 - 30);
  expect_json(lit, "obstacles", "[0, 1]");
  lit = ask("sightline light room.wkt --at 2,2 --range 1 --angle -725 --fov 90 --json");
  expect_near(lit, "area", SL_PI / 4);
  expect_point(lit, "points.0", 2, 2);
  expect_json(lit, "obstacles", "[]");
  expect_near(ask("sightline light room.wkt --at 2,2 --clip 3,3,1,0 --json"), "area", 6);
  expect_near(ask("sightline light room.wkt --at 5,2 --ignore 1 --fov 360 --json"), "area", 100);
  expect_near(ask("sightline light room.wkt --at 5,2 --range 0 --json"), "area", 0);
  expect_output("sightline light room.wkt --at 5,2", "an area of 70,");
}

TEST(questions, light_at_a_point_and_cells_in_sight) {
#define SLAB "sightline light 'POLYGON ((4 0, 8 0, 8 9, 4 9, 4 0))' --at 0,0 --json "
  expect_near(ask(SLAB "--to 7,5 --depth 2"), "share", 0);
  expect_near(ask(SLAB "--to 7,5 --depth whole"), "share", 1);
  expect_near(ask(SLAB "--to 20,-9"), "share", 1);
  CHECK_NEAR(number_at(ask(SLAB "--to 20,-0.01 --soft 1"), "share"), 0.5, 0.01);
  expect_refusal(SLAB "--depth deep", 2, "depth takes");
  run("printf '#####\\n#.#.#\\n#####\\n' > cells.txt");
  json_t *lit = ask("sightline light cells.txt --at 1.5,1.5 --cells --json");
  CHECK(json_array_size(at(lit, "grids.0.cells")) == 9);
  expect_near(lit, "grids.0.cells.8", 12);
}

TEST(questions, options_follow_their_light) {
  json_t *lit = ask("sightline light room.wkt --range 1 --at 2,2 --fov 180 --at 8,8 --at 2,8 "
                    "--range 2 --json");
  expect_near(lit, "area", SL_PI / 2);
  expect_near(lit, "lights.1.area", SL_PI);
  expect_near(lit, "lights.2.area", 4 * SL_PI);
}

TEST(questions, cast) {
  json_t *answer = ask("sightline cast room.wkt --from 9,5 --dir -2,0 --json");
  expect_point(answer, "hit.point", 6, 5);
  expect_near(answer, "hit.distance", 3);
  expect_json(answer, "hit.normal", "[1, 0]");
  expect_json(answer, "hit.obstacle", "1");
  expect_json(answer, "hit.edge", "1");
  expect_point(ask("sightline cast room.wkt --from -3,-3 --angle -315 --json"), "hit.point", 0, 0);
  expect_json(ask("sightline cast room.wkt --from 9,5 --to 0,5 --range 2.9 --json"), "hit", "null");
  expect_output("sightline cast room.wkt --from 9,5 --angle 180", "obstacle 1, edge 1, at 6,5");
  expect_output("sightline cast room.wkt --from -1,5 --angle 180", "Hits nothing");
}

TEST(questions, every_hit_bounces_and_fans) {
  json_t *hits = at(ask("sightline cast room.wkt --from -1,5 --dir 1,0 --all --json"), "hits");
  static const double distances[] = {1, 5, 7, 11};
  CHECK(json_array_size(hits) == 4);
  for (size_t i = 0; i < 4; i++) expect_near(json_array_get(hits, i), "distance", distances[i]);

  json_t *path = ask("sightline cast room.wkt --from 0,5 --dir 1,1 --bounces 2 --json");
  CHECK(json_array_size(at(path, "hits")) == 3);
  expect_point(path, "hits.1.point", 10, 5);
  expect_near(path, "hits.2.distance", 15 * sqrt(2));

  json_t *fan = ask("sightline cast room.wkt --from 5,1 --angle 90 --fan 3 --fov 180 --json");
  CHECK(json_array_size(at(fan, "rays")) == 3);
  expect_point(fan, "rays.0.hit.point", 10, 1);
  expect_point(fan, "rays.1.hit.point", 5, 4);
  expect_point(fan, "rays.2.dir", -1, 0);
}

TEST(questions, a_hit_on_a_grid_names_its_cell) {
  write_file("grid.txt", "#####\n#...#\n#..##\n#####\n");
  expect_json(ask("sightline cast grid.txt --from 1.5,2.5 --dir 1,0 --json"), "hit.cell", "[3, 2]");
  expect_output("sightline cast grid.txt --from 1.5,2.5 --dir 1,0", "left of cell 3,2");
}

TEST(questions, sees) {
  expect_json(ask("sightline sees room.wkt --from 1,1 --to 9,1 --json"), "", "{\"sees\": true}");
  expect_json(ask("sightline sees room.wkt --from 1,4 --to 9,4 --json"), "", "{\"sees\": false}");
  expect_json(ask("sightline sees room.wkt --from 1,4 --to 9,4 --mask 2 --json"), "sees", "true");
  expect_output("sightline sees room.wkt --from 1,5 --to 9,5", "No: blocked by obstacle 1");
}

TEST(questions, markers_and_names) {
  write_named_level();
  expect_near(ask("sightline light named.geojson --at guard --json"), "area", SL_PI);
  expect_near(ask("sightline light named.geojson --at guard --range 4 --json"), "area", 4 * SL_PI);
  expect_point(ask("sightline cast named.geojson --from GUARD --json"), "hit.point", 10, 0);
  expect_json(ask("sightline cast named.geojson --from guard --ignore pillar --json"), "hit.name",
              "\"a \\\"b\\\" <é>\"");
  expect_json(ask("sightline sees named.geojson --from 11,0 --to guard --json"), "sees", "true");
}

TEST(questions, view_depths_have_no_fisheye) {
  json_t *depths =
      at(ask("sightline view room.wkt --at 5,1 --angle 90 --fov 90 --size 6x4 --json"), "depths");
  // Column rays lean by 5/6, 3/6 and 1/6. The outer ones meet the sides, and the inner two the box.
  static const double expected[] = {6, 9, 3, 3, 9, 6};
  CHECK(json_array_size(depths) == 6);
  for (size_t i = 0; i < 6; i++) expect_near(json_array_get(depths, i), "", expected[i]);
  json_t *half = ask("sightline view 'LINESTRING (2 0, 2 9)' --at 0,0 --angle 0 --size 2x2 --json");
  expect_json(half, "depths.0", "null");
  expect_near(half, "depths.1", 2);
  expect_refusal("sightline view room.wkt --at 1,1 --angle 0 --fov 180", 1, "below 180");
}
