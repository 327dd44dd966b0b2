// Measures between the stands with markers 1 and 2, and lists the markers in a photograph.

#include <exception>
#include <iostream>

#include <vedette/detect.h>
#include <vedette/measure.h>

int main(int count, char** words) {
  if (count != 3) {
    std::cerr << "Give a game file and a photograph.\n";
    return 2;
  }
  try {
    vedette::TapeMeasure tape(words[1]);
    for (const vedette::Measurement& pair : tape.measure({{1, 500, 200, 90}, {2, 500, 400, 270}})) {
      std::cout << pair.from << " is " << pair.gap_mm << " mm from " << pair.to << " and "
                << (pair.can_fire ? "can" : "cannot") << " fire\n";
    }
    for (const vedette::MarkerInPicture& marker : vedette::find_markers(words[2])) {
      std::cout << "marker " << marker.id << " at " << marker.corners_px[0][0] << '\n';
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
