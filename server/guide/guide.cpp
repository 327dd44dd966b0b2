#include "server/guide/guide.h"

#include <algorithm>

#include "battle/view/what_to_draw.h"
#include "files/json_build.h"
#include "model/error.h"
#include "platform/interrupt.h"
#include "server/guide/shelf.h"
#include "server/guide/test_sheet_routes.h"
#include "server/site/report_routes.h"
#include "store/unusable_recording.h"

namespace vedette {
namespace {

constexpr std::size_t kFootageBytes = std::size_t{300} << 20;

/// The terrain, to lay the scenery out by and to check the projector's aim.
Drawing empty_table(const Scenario& scenario) {
  Drawing drawing = map_drawing(scenario, opening_state(scenario), {});
  drawing.heading = scenario.game().name;
  drawing.show_terrain = true;
  return drawing;
}

WebReply refusal_to_swap(const UnagreedSwaps& swaps) {
  return json_reply(json_object("ok", false, "error",
                                "This would change markers that have been printed; agree to that first.",
                                "swaps", swaps.sentences),
                    409);
}

}  // namespace

Guide::Guide(Site& site, const std::filesystem::path& folder, GuideServices services)
    : site_(site),
      services_(std::move(services)),
      editor_(folder, [this](const std::string& file) { return is_only(kDemoSource, cameras_->of(file)); }),
      rule_editor_(editor_.folder()),
      cameras_(std::make_shared<CameraChoices>(editor_.folder().path() / ".cameras", services_.warn)) {}

void Guide::open(const std::string& problem) {
  using Asked = const WebRequest&;
  const std::shared_ptr<Guide> self = shared_from_this();
  const auto locked = [&](std::function<WebReply(Asked)> answer) {
    return [self, answer = std::move(answer)](Asked asked) {
      const std::lock_guard lock(self->mutex_);
      if (!self->is_open_) return refusal(409, "A game has been started; close it to set up another.");
      try {
        return answer(asked);
      } catch (const UnagreedSwaps& swaps) {
        return refusal_to_swap(swaps);
      }
    };
  };
  const auto get = [&](const std::string& path, const std::function<WebReply(Asked)>& answer) {
    return Route{"GET", "/api/setup" + path, Privilege::kHost, locked(answer)};
  };
  const auto post = [&](const std::string& path, const std::function<WebReply(Asked)>& answer,
                        std::size_t most_bytes = 8 * kUsualBodyBytes) {
    return Route{"POST", "/api/setup" + path, Privilege::kHost, locked(answer), most_bytes};
  };
  const auto start_locked = locked([this](Asked asked) { return start(asked); });
  const auto unless_wanted = [self](Asked) { return self->refuse_unwanted_picture(); };

  const std::lock_guard lock(mutex_);
  is_open_ = true;
  problem_ = problem;
  shown_file_.clear();
  site_.table().set(Drawing());
  site_.table().set(std::vector<CameraPicture>());
  Routes routes{
      {"GET", "/api/state", Privilege::kOnlooker, std::bind_front(&Guide::state, self)},
      {"GET", "/api/projector", Privilege::kOnlooker,
       [&site = site_](Asked asked) { return site.projector_state(asked); }},
      get("", [this](Asked) { return shelf(); }),
      get("/game", [this](Asked asked) { return show(editor_.open(asked.text("file"))); }),
      get("/army", [this](Asked asked) { return editor_.army_file(asked); }),
      get("/markers.pdf",
          [this](Asked asked) {
            return site_.slow_thread().ask([&] { return editor_.marker_sheets(asked); });
          }),
      get("/sight", [this](Asked asked) { return sight(asked); }),
      post("/game", [this](Asked asked) { return show(editor_.save(asked)); }),
      post("/army", [this](Asked asked) { return show(editor_.import_army(asked)); }),
      post("/army/preview", [this](Asked asked) { return editor_.preview_import(asked); }),
      post("/army/drop", [this](Asked asked) { return show(editor_.drop_unit(asked)); }),
      post("/swapped", [this](Asked asked) { return show(editor_.note_swapped(asked)); }),
      post("/undo", [this](Asked asked) { return show(editor_.go(EditHistory::Way::kBack, asked)); }),
      post("/redo", [this](Asked asked) { return show(editor_.go(EditHistory::Way::kForward, asked)); }),
      post("/put-away",
           [this](Asked asked) {
             put_away(editor_.folder(), asked.text("file"), asked.integer("away", 1, 0, 1) == 1);
             return shelf();
           }),
      get("/rules", [this](Asked asked) { return rule_editor_.open(asked); }),
      get("/example", RuleEditor::example_game),
      post("/rules", [this](Asked asked) { return rule_editor_.save(asked); }),
      post("/rules/try", [this](Asked asked) { return rule_editor_.try_out(asked); }),
      post("/demo", [this](Asked) { return show_demo(); }),
      post("/camera",
           [this](Asked asked) {
             return choose_cameras(asked.text("file"),
                                   read_camera_list(JsonNode::parse(asked.body, "The command")));
           }),
      post(
          "/footage", [this](Asked asked) { return take_footage(asked); }, kFootageBytes),
      {"POST", "/api/frames", Privilege::kPlayer, std::bind_front(&Guide::take_photograph, self),
       kPhotographBytes},
      post("/scan", [this](Asked asked) { return begin_walk(asked); }),
      post("/scan/close", [this](Asked) { return close_walk(); }),
      post("/scan/settle", [this](Asked asked) { return show(editor_.settle_proposals(asked)); }),
      post("/scan/holds", [this](Asked asked) { return show(editor_.renew_scan(asked)); }),
      {"POST", "/api/setup/scan/measure", Privilege::kHost, [self](Asked) { return self->measure_walk(); }},
      {"POST", "/api/scan/photograph", Privilege::kPlayer,
       [self](Asked asked) { return self->add_to_walk(asked, false); }, kPhotographBytes, unless_wanted},
      {"POST", "/api/scan/film", Privilege::kPlayer,
       [self](Asked asked) { return self->add_to_walk(asked, true); }, kFootageBytes, unless_wanted},
      {"GET", "/api/setup/map.jpg", Privilege::kHost, std::bind_front(&Guide::map_picture, self)},
      {"GET", "/api/setup/outline", Privilege::kHost, std::bind_front(&Guide::outline, self)},
      {"POST", "/api/setup/start", Privilege::kHost,
       [this, start_locked](Asked asked) { return tasks_.ask([&] { return start_locked(asked); }); }},
  };
  const auto recording = [self](Asked asked) {
    const std::lock_guard naming(self->mutex_);
    return self->recording_named(asked);
  };
  std::ranges::move(report_routes({"/api/setup/report", Privilege::kHost, recording}),
                    std::back_inserter(routes));
  const auto game = [self](Asked asked) {
    const std::lock_guard opening(self->mutex_);
    return self->editor_.open(asked.text("file"), false).scenario.game();
  };
  std::ranges::move(test_sheet_routes(site_, game), std::back_inserter(routes));
  site_.offer(std::move(routes));
}

bool Guide::await_game() {
  constexpr double kIdleWaitS = 0.1;
  constexpr double kPictureWaitS = 0.01;
  for (double wait_s = 0; !interrupted();) {
    tasks_.do_one(wait_s);
    const std::lock_guard lock(mutex_);
    if (viewfinder_) viewfinder_->update(!site_.projector().is_calibrating());
    wait_s = viewfinder_ ? kPictureWaitS : kIdleWaitS;
    if (!is_open_) return true;
  }
  tasks_.close();
  return false;
}

WebReply Guide::shelf() {
  Json json = shelf_json(editor_, *cameras_);
  add_members(json, "folder", editor_.folder().path().string(), "rule_sets", rule_editor_.list_json(),
              "problem", problem_);
  return json_reply(json);
}

std::filesystem::path Guide::recording_named(const WebRequest& request) {
  const std::string file = request.text("file");
  const int last = std::max(1, editor_.folder().recordings_of(file));
  return editor_.folder().recording(file, request.integer("recording", last, 1, last));
}

WebReply Guide::show(const OpenedGame& game) {
  shown_file_ = game.file;
  end_walk_unless_of(game);
  site_.table().set(game.scenario.game());
  site_.table().set(empty_table(game.scenario));
  site_.moments().follow(game.scenario, editor_.folder().recording_of(game.file, false));
  Json json = editor_.game_json(game);
  add_members(json, "cameras", camera_list_json(cameras_->of(game.file)), "needs_scale",
              needs_scale(game.scenario.game().table, cameras_->of(game.file)), "recordings",
              recordings_json(editor_.folder(), game.file));
  return json_reply(json);
}

WebReply Guide::show_demo() {
  const std::string file = editor_.unplayed_demo(services_.demo_game);
  cameras_->keep(file, {{.source = std::string(kDemoSource), .name = "1"}}, false);
  return show(editor_.open(file));
}

void Guide::keep_changes_for(const std::string& file) {
  site_.cameras().on_change([choices = cameras_, file](const CameraList& cameras, bool is_live) {
    choices->keep(file, cameras, is_live);
  });
}

void Guide::aim_at(const std::string& file) {
  if (viewfinder_ && viewed_file_ == file) return;
  viewfinder_.reset();  // A camera can be open only once.
  viewfinder_ = std::make_unique<Viewfinder>(site_.cameras(), site_.table(), site_.moments());
  viewed_file_ = file;
  keep_changes_for(file);
}

WebReply Guide::choose_cameras(const std::string& file, const CameraList& cameras) {
  const OpenedGame game = editor_.open(file);
  aim_at(file);
  site_.cameras().change(cameras);
  return show(game);
}

WebReply Guide::take_footage(const WebRequest& request) {
  const std::string file = request.text("file");
  const CameraList before = cameras_->of(file);
  return choose_cameras(file, {{editor_.folder().keep_footage(request.text("name"), request.body).string(),
                                before.size() == 1 ? before[0].height_mm : std::nullopt, "1"}});
}

WebReply Guide::take_photograph(const WebRequest& request) {
  Frame photograph;
  WebReply read = site_.slow_thread().ask([&] {
    read_photograph_into(request.body, "The photograph", photograph);
    return WebReply{};
  });
  if (read.status != 200) return read;
  const std::lock_guard lock(mutex_);
  if (!viewfinder_ || !is_only(kPhotographsSource, site_.cameras().list()))
    return refusal(409, "No photograph is wanted just now; choose to photograph the table, under Camera.");
  viewfinder_->show(std::move(photograph));
  return {};
}

WebReply Guide::sight(const WebRequest& request) {
  const std::string file = request.text("file");
  if (file != shown_file_) show(editor_.open(file));
  aim_at(file);
  // Trying a camera again takes seconds, so it is done unasked only while there is nothing else to show.
  const CameraList cameras = cameras_->of(file);
  if (site_.cameras().list() != cameras || site_.table().view().pictures.empty())
    site_.cameras().use(cameras);
  return json_reply(viewfinder_->sight_json(!site_.projector().is_calibrating()));
}

std::vector<Feed> Guide::open_sources(const std::string& file) {
  const CameraList cameras = cameras_->of(file);
  if (cameras.empty()) throw InputError("No camera has been chosen; choose one under Camera.");
  viewfinder_.reset();
  if (is_only(kPhotographsSource, cameras)) return {};
  return site_.cameras().open_all(cameras);
}

WebReply Guide::start(const WebRequest& request) {
  const std::string file = request.text("file");
  const Scenario scenario = editor_.open(file).scenario;
  if (needs_scale(scenario.game().table, cameras_->of(file))) {
    throw InputError(
        "Every range would be wrong if the printer shrank the markers; measure the ruler on their page, and "
        "enter that in the guide's last step.");
  }
  if (const auto going = walk(); going && going->is_measuring())
    throw InputError("The table is still being measured; wait for that, or stop it under Terrain.");
  // These are opened first, so that a missing camera leaves no empty recording behind.
  std::vector<Feed> sources = open_sources(file);
  const bool afresh = request.integer("afresh", 0, 0, 1) == 1;
  try {
    services_.start_game(scenario,
                         afresh ? editor_.folder().recording_of(file, true) : recording_named(request),
                         std::move(sources));
  } catch (const UnusableRecording& error) {
    throw InputError(error.why() + "; choose \"Start afresh\" in the guide's last step, which keeps it.");
  }
  keep_changes_for(file);
  replace_walk(nullptr);
  is_open_ = false;
  return {};
}

}  // namespace vedette
