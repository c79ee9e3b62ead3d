#include "server.h"

#include <charconv>
#include <future>
#include <mutex>

#include "http_server.h"
#include "page_files.h"
#include "workspace.h"

namespace gladder::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 8023;
constexpr std::size_t kUsualMemory = std::size_t{2} << 30;
constexpr std::size_t kMostRequestBytes = std::size_t{64} << 20;
/// Bodies beyond this size are read and answered one at a time, so that their memory is bounded.
constexpr std::size_t kSmallBodyBytes = 64 << 10;
/// Even with every simulation in a long step and dozens of slow clients, some threads are free.
constexpr std::size_t kThreads = IdTable<Session>::kCapacity + 96;

void send_response(httplib::Response& out, Response response) {
  if (!response.memory || response.body.empty()) {
    out.body = std::move(response.body);
    return out.set_header("Content-Type", response.type);
  }
  // The provider, and so the reservation, lives until the body has been sent.
  const auto kept = std::make_shared<Response>(std::move(response));
  out.set_content_provider(kept->body.size(), kept->type,
                           [kept](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                             const std::string_view part =
                                 std::string_view(kept->body).substr(offset, length);
                             return sink.write(part.data(), part.size());
                           });
}

void send_error(httplib::Response& out, Status status, const std::string& message) {
  out.status = static_cast<int>(status);
  send_response(out, error_response(message));
}

void send_exception(httplib::Response& out, const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Refusal& error) {
    send_error(out, error.status, error.what());
  } catch (const LimitError& error) {
    const char* const remedy =
        error.remedy() == Remedy::more_memory ? " with --memory, or close a tab" : "";
    send_error(out, Status::kOverLimit, error.what() + std::string(remedy));
  } catch (const Interrupted&) {
    send_error(out, Status::kConflict, "stopped before there was an answer");
  } catch (const Error& error) {
    const char* const remedy =
        error.remedy() == Remedy::rule_folder ? " in $GLADDER_RULES and restart the viewer"
        : error.remedy() == Remedy::column    ? " in the command, or save the words alone"
                                              : "";
    send_error(out, Status::kBadRequest, error.what() + std::string(remedy));
  } catch (const std::bad_alloc&) {
    send_error(out, Status::kOverLimit, "out of memory");
  } catch (const std::exception& error) {
    send_error(out, Status::kFault, error.what());
  }
}

/// Keeps out other sites: by Host those whose name now points at loopback, and by Origin the rest.
void require_own_page(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.find(':'));
  // Any port will do, so that a tunnel works; the origin must then have the same one.
  if (name != kLoopback && name != "localhost") {
    throw Refusal(Status::kForbidden, "Host: the viewer answers only as 127.0.0.1 or localhost");
  }
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    throw Refusal(Status::kForbidden, "Origin: the viewer answers only to its own page");
  }
}

std::size_t declared_size(const httplib::Request& request) {
  const std::string digits = request.get_header_value("Content-Length");
  std::size_t size = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), size);
  return size;
}

/// Counts bytes as they arrive, because a chunked or compressed body does not declare its size.
/// Waits for `turn` only once much has really arrived, so that an idle client holds nobody up.
std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader,
                      Reservation& memory, std::unique_lock<std::mutex>& turn) {
  if (request.is_multipart_form_data()) throw InputError("send the file itself, not a form");
  std::string body;
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
    return body;
  const auto require_within_limit = [](std::size_t size) {
    if (size <= kMostRequestBytes) return;
    throw Refusal(Status::kTooLarge,
                  "a request can have at most 64 MiB; try it compressed by gzip");
  };
  require_within_limit(declared_size(request));
  const bool is_whole = reader([&](const char* bytes, std::size_t count) {
    const std::size_t size = body.size() + count;
    require_within_limit(size);
    if (size > kSmallBodyBytes && size > body.capacity()) {
      if (!turn) turn.lock();
      const std::size_t room = size <= declared_size(request)
                                   ? declared_size(request)
                                   : std::min(2 * size, kMostRequestBytes);
      memory.resize(static_cast<double>(body.size() + room), "the request's body");
      body.reserve(room);
      memory.assign(room);
    }
    body.append(bytes, count);
    return true;
  });
  if (!is_whole) throw InputError("the request's body was cut short");
  return body;
}

void add_route(httplib::Server& server, Workspace& workspace, std::mutex& large_body,
               const Route& route) {
  std::string path = route.path;
  if (const std::size_t at = path.find("{id}"); at != path.npos) {
    path.replace(at, 4, "([0-9a-f]{32})");
  }
  const auto respond = [&workspace, answer = route.answer](
                           const httplib::Request& in, httplib::Response& out, std::string body) {
    Request request{in.matches.str(1), {in.params.begin(), in.params.end()}, std::move(body)};
    send_response(out, answer(workspace, request));
  };
  const auto with_body = [respond, &workspace, &large_body](const httplib::Request& in,
                                                            httplib::Response& out,
                                                            const httplib::ContentReader& reader) {
    std::unique_lock turn(large_body, std::defer_lock);
    Reservation memory(workspace.context.memory);
    respond(in, out, read_body(in, reader, memory, turn));
  };
  if (route.method == Method::kPost) server.Post(path, with_body);
  if (route.method == Method::kDelete) server.Delete(path, with_body);
  const auto without_body = [respond](const httplib::Request& in, httplib::Response& out) {
    respond(in, out, "");
  };
  if (route.method == Method::kDelete) server.Delete(path, without_body);
  if (route.method == Method::kGet) server.Get(path, without_body);
}

void add_page(httplib::Server& server) {
  for (const PageFile& file : page_files()) {
    const std::string type = file.name.ends_with(".html")  ? "text/html"
                             : file.name.ends_with(".css") ? "text/css"
                             : file.name.ends_with(".js")  ? "text/javascript"
                                                           : "image/svg+xml";
    server.Get(file.name == "index.html" ? "/" : "/" + std::string(file.name),
               [file, type](const httplib::Request&, httplib::Response& out) {
                 send_response(out, {std::string(file.text), type + "; charset=utf-8"});
               });
  }
}

void add_guards(httplib::Server& server) {
  server.set_default_headers({
      {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  });
  // A little more, so that `read_body` meets the limit first, and can say what it is.
  server.set_payload_max_length(kMostRequestBytes + kSmallBodyBytes);
  server.set_pre_routing_handler([](const httplib::Request& in, httplib::Response&) {
    require_own_page(in);
    if (in.method != "GET" && in.method != "HEAD" && in.method != "POST" && in.method != "DELETE") {
      throw InputError("the viewer takes GET, POST and DELETE");
    }
    return httplib::Server::HandlerResponse::Unhandled;
  });
  server.set_exception_handler(
      [](const httplib::Request&, httplib::Response& out, const std::exception_ptr& thrown) {
        send_exception(out, thrown);
      });

  // Added last, these take what no route did, before the library reads a body with no bound.
  const auto unknown = [](const httplib::Request&, httplib::Response& out, const auto&...) {
    send_error(out, Status::kNotFound, "there is no such route");
  };
  server.Get(".*", httplib::Server::Handler(unknown));
  server.Post(".*", httplib::Server::HandlerWithContentReader(unknown));
  server.Delete(".*", httplib::Server::HandlerWithContentReader(unknown));
}

int bind_port(httplib::Server& server, const std::optional<int>& wanted) {
  // The library's own options would let two servers share a port, each with half of the requests.
  const auto listener = std::make_shared<socket_t>();
  server.set_socket_options([listener](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *listener = socket;
  });
  int port = wanted.value_or(kUsualPort);
  if (port == 0 || !server.bind_to_port(kLoopback, port)) {
    port = wanted.value_or(0) == 0 ? server.bind_to_any_port(kLoopback) : -1;
  }
  if (port < 0) {
    throw FileError(fmt::format("cannot listen on port {}: it is taken or reserved; choose another",
                                wanted.value_or(0)));
  }
  listen(*listener, SOMAXCONN);  // The library's queue of five overflows as a page loads.
  return port;
}

}  // namespace

void gladder_serve(const ServerOptions& options,
                   const std::function<void(const std::string&)>& announce,
                   const std::function<bool()>& should_stop) {
  Workspace workspace(
      {.memory = MemoryBudget::for_process(options.memory == 0 ? kUsualMemory : options.memory),
       .threads = options.threads},
      options);
  std::mutex large_body;
  HttpServer server(kMostRequestBytes, workspace.context.stop);
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_tcp_nodelay(true);
  for (const Route& route : all_routes()) add_route(server, workspace, large_body, route);
  add_page(server);
  add_guards(server);
  announce(fmt::format("http://{}:{}/", kLoopback, bind_port(server, options.port)));

  auto listening = std::async(std::launch::async, [&] { return server.listen_after_bind(); });
  while (listening.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (should_stop() && server.is_running() && workspace.close()) server.stop();
    workspace.shelf.save_if_due();
  }
  workspace.shelf.put_all_away();
  if (!listening.get()) throw FileError("the viewer's socket failed");
}

}  // namespace gladder::web
