#pragma once

#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "datasets/sensor.h"
#include "model/camera.h"
#include "model/game.h"

namespace vedette {

/// A stand of the roster, put on the table. A stand with no placement is not drawn.
struct Placement {
  int marker = 0;
  Pose pose;
  double lift_mm = 0;   ///< Above the ground.
  bool moving = false;  ///< Passed on to the truth. A lifted stand is always moving.
};

/// A player's hand, about 90 mm wide and 180 mm long, and the arm that reaches in with it.
struct Hand {
  Pose palm{{}, 90};      ///< The fingers point along the heading.
  double height_mm = 55;  ///< Of the palm's centre, above the cloth.
};

enum class Cloth { kGrass, kDesert, kSnow };

/// How the table and the models look.
struct Look {
  Cloth cloth = Cloth::kGrass;
  cv::Mat photograph;  ///< If not empty, it covers the table in place of the cloth. 8 bits, grey or colour.
  double figure_height_mm = 30;  ///< To the top of the hat. 0 leaves the bases bare.
  double rim = 0.15;             ///< The width of a marker's white rim, as a share of its black square.
  double print_scale = 1;        ///< Every marker's true size over the size in the game file.
  unsigned seed = 0;             ///< For the cloth's pattern, the trees, the figures' stances and the noise.
};

/// A line that the projector throws on the table and on all that stands there.
struct ProjectedLine {
  Vec2 from_mm;
  Vec2 to_mm;
  double width_mm = 3;
  double brightness = 0.8;  ///< As a share of full light.
};

/// The soft, round shadow of something out of view, such as a player's head.
struct Shadow {
  Vec2 centre_mm;
  double radius_mm = 150;
  double depth = 0.5;  ///< The share of the light that it takes.
};

struct Light {
  double level = 1;
  double unevenness = 0.15;  ///< The share of the light that is lost from the lamp to the far corners.
  Vec2 lamp_mm{700, 700};    ///< Where the light and the glare are strongest.
  double glare = 0;          ///< What shiny toner reflects there, as a share of the light. 0.3 is bad.
  std::vector<Shadow> shadows;
  std::vector<ProjectedLine> projected;
};

/// One moment of a game, and the camera that watches it. For a film, change it between shots.
struct Scene {
  Game game;
  Camera camera;
  std::vector<Placement> stands;
  std::vector<TableMarker> strays;  ///< Markers that lie about and are in no roster.
  std::vector<Pose> dice;
  std::optional<Hand> hand;
  Look look;
  Light light;
  Sensor sensor;
};

}  // namespace vedette
