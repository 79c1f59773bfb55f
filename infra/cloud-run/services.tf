data "google_project" "this" {}

locals {
  public_url = coalesce(var.public_url, "https://docmile-${data.google_project.this.number}.${var.region}.run.app")
  settings = merge(
    {
      DOCMILE_PUBLIC_URL    = local.public_url
      DOCMILE_CLIENT_ID     = var.client_id
      DOCMILE_ALLOWED_USERS = join(",", var.allowed_users)
    },
    var.vertex ? {
      DOCMILE_VERTEX_PROJECT      = var.project
      DOCMILE_VERTEX_LOCATION     = var.vertex_location
      DOCMILE_AMBIENT_CREDENTIALS = "true"
    } : {},
    var.settings,
  )

  # Each role's variables: a plain value, or else a version of a secret.
  env = {
    for role, names in local.secrets : role => merge(
      { for name, value in local.settings : name => { value = value, secret = null } },
      { for name in names : name => { value = null, secret = local.secret_versions[name] } },
    )
  }
}

resource "google_cloud_run_v2_service" "web" {
  name     = "docmile"
  location = var.region
  # Docmile verifies every caller itself, and Cloud Run's own check would strip the signature from
  # the ID tokens that it needs for that.
  invoker_iam_disabled = true

  template {
    service_account                  = google_service_account.role["web"].email
    timeout                          = "900s"
    max_instance_request_concurrency = 80

    scaling {
      max_instance_count = 6
    }

    volumes {
      name = "cloudsql"
      cloud_sql_instance {
        instances = [google_sql_database_instance.main.connection_name]
      }
    }

    containers {
      image = var.image

      resources {
        limits            = { cpu = "2", memory = var.local_models ? "6Gi" : "2Gi" }
        cpu_idle          = true
        startup_cpu_boost = true
      }

      startup_probe {
        period_seconds    = 2
        failure_threshold = 30
        http_get {
          path = "/health"
        }
      }

      volume_mounts {
        name       = "cloudsql"
        mount_path = "/cloudsql"
      }

      dynamic "env" {
        for_each = local.env.web
        content {
          name  = env.key
          value = env.value.value
          dynamic "value_source" {
            for_each = env.value.secret[*]
            content {
              secret_key_ref {
                secret  = value_source.value.name
                version = value_source.value.version
              }
            }
          }
        }
      }
    }
  }

  depends_on = [
    google_project_iam_member.database,
    google_secret_manager_secret_iam_member.reader,
    google_sql_database.main,
    google_sql_user.main,
  ]
}

# A pool, because audits need the processor when no request is being served.
resource "google_cloud_run_v2_worker_pool" "worker" {
  name     = "docmile-worker"
  location = var.region

  scaling {
    manual_instance_count = var.workers
  }

  template {
    service_account = google_service_account.role["worker"].email

    volumes {
      name = "cloudsql"
      cloud_sql_instance {
        instances = [google_sql_database_instance.main.connection_name]
      }
    }

    containers {
      image = var.image
      args  = ["worker"]

      resources {
        limits = { cpu = "1", memory = var.local_models ? "4Gi" : "2Gi" }
      }

      volume_mounts {
        name       = "cloudsql"
        mount_path = "/cloudsql"
      }

      dynamic "env" {
        for_each = local.env.worker
        content {
          name  = env.key
          value = env.value.value
          dynamic "value_source" {
            for_each = env.value.secret[*]
            content {
              secret_key_ref {
                secret  = value_source.value.name
                version = value_source.value.version
              }
            }
          }
        }
      }
    }
  }

  depends_on = [
    google_project_iam_member.database,
    google_secret_manager_secret_iam_member.reader,
    google_sql_database.main,
    google_sql_user.main,
  ]
}
