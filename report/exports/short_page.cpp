#include <fmt/format.h>

#include "report/exports/exports.h"
#include "report/exports/html_report.h"
#include "report/exports/page_figures.h"
#include "report/exports/post.h"

namespace vedette {
namespace {

struct BlockAsHtml {
  std::string operator()(const PostText& text) const {
    constexpr std::array kElements{"<h1>{}</h1>",
                                   "<h2>{}</h2>",
                                   R"(<p class="result">{}</p>)",
                                   "<p>{}</p>",
                                   R"(<p class="byline">{}</p>)",
                                   "<blockquote>{}</blockquote>"};
    return fmt::format(fmt::runtime(kElements.at(static_cast<std::size_t>(text.style))),
                       escaped_html(text.words));
  }
  std::string operator()(const PostMap& map) const { return map_html(atlas, *map.chapter); }
  std::string operator()(const PostFight& each) const { return fight_html(story, atlas, *each.fight); }
  std::string operator()(const PostChart& /*chart*/) const { return chart_html(story); }
  std::string operator()(const ReportTable& table) const { return table_html(story, table); }
  std::string operator()(const PostPhotograph& each) const {
    return fmt::format(
        R"(<figure><img alt="{0}" src="data:image/jpeg;base64,{1}"><figcaption>{0}</figcaption></figure>)",
        escaped_html(each.caption), to_base64(each.photograph->jpeg));
  }

  const Story& story;
  const Atlas& atlas;
};

}  // namespace

std::string short_page(const Story& story) {
  const Account account = write_account(story, Telling::kShort);
  const Atlas atlas(story, account);
  std::string html = shared_layers_html(atlas);
  for (const PostBlock& block : lay_out_post(story, account, Telling::kShort))
    html += std::visit(BlockAsHtml{story, atlas}, block) + "\n";
  return whole_page(story, account.title, "", html);
}

}  // namespace vedette
